throng_library(login admissions.cpp login_service.cpp passwords.cpp)
target_link_libraries(throng_login PUBLIC Throng::store)

throng_program(throng-login main.cpp)
target_link_libraries(throng-login PRIVATE Throng::login)
