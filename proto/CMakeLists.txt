throng_messages(throng_proto ${CMAKE_CURRENT_SOURCE_DIR} property.proto client.proto cluster.proto)
add_library(Throng::proto ALIAS throng_proto)
set_target_properties(throng_proto PROPERTIES EXPORT_NAME proto)
