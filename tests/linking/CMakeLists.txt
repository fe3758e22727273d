cmake_minimum_required(VERSION 3.10)
project(upper CXX)

find_package(u8x ${WANTED_VERSION} REQUIRED)

add_executable(upper-shared upper.cpp)
target_link_libraries(upper-shared PRIVATE u8x::u8x)

add_executable(upper-static upper.cpp)
target_link_libraries(upper-static PRIVATE u8x::static)
