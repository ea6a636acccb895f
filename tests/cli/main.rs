//! Tests of the real binary, with one module for each topic.

mod common;

mod pipe;
mod sim;
