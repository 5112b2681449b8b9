//! The format of the MovingAI path-finding benchmarks.

use explorandum_core::{Position, Size};

use crate::ParseError;
use crate::draft::{Cell, Draft};
use crate::error::Cause;
use crate::excerpt::Excerpt;
use crate::place::{Line, Place, lines};

pub(crate) fn is_octile(text: &str) -> bool {
    let mut words = text.split_whitespace();
    ["type", "octile"]
        .iter()
        .all(|word| words.next().is_some_and(|found| found.eq_ignore_ascii_case(word)))
}

pub(crate) fn parse(text: &str) -> Result<Draft, ParseError> {
    let mut lines = lines(text).filter(|line| !line.text.trim().is_empty()).skip(1);
    let size = read_size(&mut lines)?;
    let mut draft = Draft::new(size);
    let mut rows = 0;
    for line in lines {
        let start = Place { line: line.number, column: 1 };
        let symbols = || line.chars().filter(|(_, symbol)| !symbol.is_whitespace());
        if symbols().count() != size.width() as usize || rows == size.height() {
            return Err(Cause::OctileSize(size).at(start));
        }
        for (x, (place, symbol)) in (0..).zip(symbols()) {
            let cell = cell(symbol).ok_or_else(|| Cause::OctileSymbol(symbol.into()).at(place))?;
            draft.set(Position::new(x, rows as i32), cell)?;
        }
        rows += 1;
    }
    if rows < size.height() {
        return Err(Cause::OctileSize(size).into());
    }
    Ok(draft)
}

/// Reads up to the line `map`.
fn read_size<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Size, ParseError> {
    let mut width = None;
    let mut height = None;
    for line in lines {
        let place = Place { line: line.number, column: 1 };
        let (key, value) =
            line.text.trim().split_once(char::is_whitespace).unwrap_or((line.text.trim(), ""));
        let side = |name| {
            let number =
                value.trim().parse().ok().filter(|side| (1..=Size::MAX_SIDE).contains(side));
            number.ok_or_else(|| Cause::Side { name, value: Excerpt::new(value.trim()) }.at(place))
        };
        match (key.to_ascii_lowercase().as_str(), width.zip(height)) {
            ("width", _) => width = Some(side("width")?),
            ("height", _) => height = Some(side("height")?),
            ("map", Some((width, height))) => {
                return Ok(Size::new(width, height).map_err(Cause::Map)?);
            }
            _ => return Err(Cause::OctileHeader.at(place)),
        }
    }
    Err(Cause::OctileHeader.into())
}

/// Swamp counts as land. Trees and out-of-bounds cells count as mountains.
fn cell(symbol: char) -> Option<Cell> {
    match symbol.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Some(Cell::LAND),
        '@' | 'O' | 'T' => Some(Cell::MOUNTAIN),
        'W' => Some(Cell::WATER),
        _ => None,
    }
}
