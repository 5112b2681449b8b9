//! The format of the MovingAI path-finding benchmarks.

use explorandum_core::{Position, Size, Terrain};

use crate::ParseError;
use crate::draft::{Cell, Draft};
use crate::error::Cause;
use crate::excerpt::Excerpt;
use crate::place::{Line, Place, lines};
use crate::rewrite::Edit;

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

/// The format has no arrival points, so they are written as land.
pub(crate) fn rewrite(text: &str, edit: &Edit<'_>) -> String {
    let lines = Vec::from_iter(lines(text).filter(|line| !line.text.trim().is_empty()));
    let (header, rows) = lines.split_at(lines.len() - edit.old.size().height() as usize);
    let mut changed = edit.replace_rows(text, rows, |y, old_line| {
        let old = Vec::from_iter(old_line.unwrap_or("").chars().filter(|c| !c.is_whitespace()));
        let symbol = |(x, new): (i32, Cell)| {
            let kept = edit.old_column(x).and_then(|x| old.get(x).copied());
            kept.filter(|&symbol| cell(symbol) == Some(new)).unwrap_or(match new.terrain {
                Terrain::Water => 'W',
                Terrain::Land => '.',
                Terrain::Mountain => '@',
            })
        };
        (0..).zip(edit.new.row(y)).map(symbol).collect()
    });
    for line in header.iter().rev() {
        let trimmed = line.text.trim_end();
        let Some((key, value)) = trimmed.rsplit_once(char::is_whitespace) else { continue };
        let side = match key.trim().to_ascii_lowercase().as_str() {
            "width" => edit.new.size().width(),
            "height" => edit.new.size().height(),
            _ => continue,
        };
        let end = line.start + trimmed.len();
        changed.replace_range(end - value.len()..end, &side.to_string());
    }
    changed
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
