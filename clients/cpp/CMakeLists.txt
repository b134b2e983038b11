throng_library(client client.cpp recovery.cpp)
target_link_libraries(throng_client PUBLIC Throng::replication)
