//! Standings in the terminal. The overall table comes last, so that it stays on the screen.

use std::io::{self, Write};

use super::{Row, Standings};
use crate::show::table;
use crate::show::table::Column;

pub(crate) fn write(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    for (kind, groups) in standings.breakdowns().into_iter().filter(|(_, groups)| groups.len() > 1)
    {
        for group in groups {
            writeln!(out, "With {kind} {}", group.label())?;
            write_table(out, &group.standings)?;
            writeln!(out)?;
        }
    }
    writeln!(out, "Overall: {}", standings.headline())?;
    write_table(out, &standings.overall)?;
    standings.caveats(false).iter().try_for_each(|caveat| writeln!(out, "{caveat}"))
}

fn write_table(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let columns = Row::HEADINGS.map(|heading| {
        if heading == "Name" { Column::Left(heading) } else { Column::Right(heading) }
    });
    table::write(out, &columns, &rows.iter().map(|row| row.cells().into()).collect::<Vec<_>>())
}
