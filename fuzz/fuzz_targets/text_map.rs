//! Any bytes as a map, and a well-formed map in text with any mutations.

#![no_main]

use explorandum_fuzz::check_map_format;
use explorandum_maps::Format;

libfuzzer_sys::fuzz_target!(|input: &[u8]| check_map_format(Format::Text, input));
