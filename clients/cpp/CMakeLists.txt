throng_library(client client.cpp)
target_link_libraries(throng_client PUBLIC Throng::replication)
