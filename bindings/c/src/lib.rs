//! Explorandum's engine for C. `include/explorandum.h` is written from the items of these modules,
//! and its first comment is the contract that each `unsafe` function relies on.

#![no_std]

mod game;
mod island;
mod observation;
mod panic;
mod pointers;
mod record;
mod replay;
mod score;
mod status;
