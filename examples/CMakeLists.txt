# Builds the examples against an installed gsbench:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.18)
project(gsbench_examples LANGUAGES C)

find_package(gsbench 0.1 REQUIRED)

add_executable(embed embed.c)
target_link_libraries(embed PRIVATE gsbench::gsbench)

add_library(my_sampler MODULE my_sampler.c)
set_target_properties(my_sampler PROPERTIES PREFIX "")
target_link_libraries(my_sampler PRIVATE gsbench::plugin)
