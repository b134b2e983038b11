# A realm on simulated machines, for the simulator and for tests.
add_library(simulation STATIC fallible_stores.cpp machine.cpp realm.cpp)
target_compile_options(simulation PRIVATE ${THRONG_WARNINGS})
target_link_libraries(simulation PUBLIC Throng::game PRIVATE Throng::gate Throng::login Throng::world)

throng_messages(bank_messages ${CMAKE_CURRENT_SOURCE_DIR} bank.proto)
throng_program(throng-sim auditor.cpp bank.cpp customer.cpp main.cpp trial.cpp)
target_link_libraries(throng-sim PRIVATE simulation Throng::client bank_messages CLI11::CLI11)
target_compile_definitions(throng-sim PRIVATE THRONG_BANK_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
