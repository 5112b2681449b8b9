//! PNG files, decoded.

use std::io::Cursor;

use crate::support::*;

/// Cells of sea around a picture.
const MARGIN: usize = 2;

struct Image {
    size: (usize, usize),
    scale: usize,
    bytes: Vec<u8>,
}

impl Image {
    fn of(dir: &TestDir, command: &str, scale: usize) -> Self {
        dir.ok(&format!("{command} --png out.png --scale {scale}"));
        let mut reader = png::Decoder::new(Cursor::new(dir.bytes("out.png"))).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        Self { size: (frame.width as usize, frame.height as usize), scale, bytes }
    }

    /// Returns the pixel that is `lower` pixels below the middle of a cell.
    fn at(&self, x: usize, y: usize, lower: usize) -> [u8; 3] {
        let [x, y] = [x, y].map(|cell| (cell + MARGIN) * self.scale + self.scale / 2);
        self.bytes.as_chunks().0[(y + lower) * self.size.0 + x]
    }
}

fn difference(one: [u8; 3], other: [u8; 3]) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other))).sum()
}

#[test]
fn a_map_shows_each_kind_of_cell_in_its_place() {
    let dir = TestDir::new();
    dir.write("map.txt", "~~~~~~~~~~~~\n~.....^....S\n~~~~~~~~~~~~");
    for scale in [1, 3, 21] {
        let image = Image::of(&dir, "map show map.txt", scale);
        assert_eq!(image.size, (16 * scale, 7 * scale));
        let kinds = [0, 2, 6, 11].map(|x| image.at(x, 1, 0));
        for (index, &kind) in kinds.iter().enumerate() {
            assert!(kinds[..index].iter().all(|&other| difference(kind, other) > 20), "{kinds:?}");
        }
        assert_eq!(image.at(3, 1, 0), image.at(4, 1, 0));
    }
}

#[test]
fn a_game_shows_owners_nearness_trails_and_explorers() {
    let dir = TestDir::new();
    // No sea is in sight, so the picture keeps the edges of the map.
    dir.write("map.txt", format!("S{}\n", ".".repeat(29)).repeat(11)).bot("east", GOES_EAST);
    dir.ok(
        "play east east --map map.txt --range 4 --hours 8 --start 5,5 --start 20,5 --replay game",
    );
    let [start, end] =
        ["--hour 0", ""].map(|hour| Image::of(&dir, &format!("replay show game {hour}"), 21));
    let unclaimed = start.at(13, 5, 0);
    let strengths = [6, 7, 8, 9].map(|y| difference(start.at(5, y, 0), unclaimed));
    assert!(strengths.is_sorted_by(|near, far| near > far) && strengths[3] > 0, "{strengths:?}");
    assert!(difference(end.at(7, 6, 0), end.at(22, 6, 0)) > 60, "the owners differ");
    assert!(difference(end.at(7, 5, 0), end.at(7, 5, 6)) > 60, "a trail crosses the cell");
    assert!(difference(start.at(7, 5, 0), start.at(7, 5, 6)) < 20, "and did not at first");
    assert_eq!((start.at(5, 5, 9), end.at(9, 5, 9)), ([255; 3], [255; 3]), "the ring has moved");
}

#[test]
fn the_largest_map_fits_at_a_pixel_a_cell() {
    let dir = TestDir::new();
    dir.write("map.txt", format!("S{}\n{}", ".".repeat(4095), ".\n".repeat(4095)));
    assert_has(&dir.ok("map show map.txt --png out.png"), "4100 x 4100 pixels");
    dir.refuses("map show map.txt --png large.png --scale 2", 2, "give --scale 1 or less");
    assert_eq!(dir.list(""), ["map.txt", "out.png"]);
}

#[test]
fn mistakes_are_named_and_replace_nothing() {
    let dir = TestDir::new();
    dir.write("map.txt", "S.");
    dir.refuses("map show map.txt --png map.txt", 2, "would replace map.txt");
    dir.refuses("map show map.txt --png out.png --scale 0", 2, "--scale");
    dir.refuses("map show map.txt --scale 2", 2, "--png");
    dir.refuses("map show map.txt --png nowhere/out.png", 1, "cannot write");
    assert_eq!(dir.read("map.txt"), "S.");
}
