//! What `map check` finds.

use std::io::{self, Write};

use explorandum_engine::{Map, Range};
use explorandum_maps::survey;
use serde::Serialize;

use crate::game::maps::findings;
use crate::util::{json, text};

#[derive(Serialize)]
pub(crate) struct MapCheck {
    map: String,
    width: u32,
    height: u32,
    land: u32,
    water: u32,
    mountains: u32,
    regions: u32,
    unreachable_land: u32,
    arrival_points: u32,
    inland_arrival_points: u32,
    stranded_arrival_points: u32,
    smallest_share: f64,
    largest_share: f64,
    range: serde_json::Number,
    available: u32,
    pub(crate) findings: Vec<String>,
}

impl MapCheck {
    pub(crate) fn new(map: &Map, range: Range) -> Self {
        let survey = survey(*map.packed());
        Self {
            width: map.size().width(),
            height: map.size().height(),
            land: survey.land,
            water: survey.water,
            mountains: survey.mountains,
            regions: survey.regions,
            unreachable_land: survey.unreachable_land,
            arrival_points: survey.arrival_points,
            inland_arrival_points: survey.inland_arrival_points,
            stranded_arrival_points: survey.stranded_arrival_points,
            smallest_share: json::rounded(survey.smallest_share, 3),
            largest_share: json::rounded(survey.largest_share, 3),
            range: json::range(range),
            available: map.available(range),
            findings: map
                .warnings()
                .iter()
                .map(ToString::to_string)
                .chain(findings(&survey))
                .collect(),
            map: map.name().into(),
        }
    }

    pub(crate) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}, {} x {}", self.map, self.width, self.height)?;
        writeln!(
            out,
            "Cells           {} land, {} water, {} mountain",
            self.land, self.water, self.mountains
        )?;
        writeln!(out, "Available       {} at range {}", self.available, self.range)?;
        writeln!(out, "Land            {}", text::count(self.regions, "region"))?;
        writeln!(
            out,
            "Arrival points  {}, each nearest to between {:.2} and {:.2} of an even share of the land",
            self.arrival_points, self.smallest_share, self.largest_share
        )?;
        if self.findings.is_empty() {
            writeln!(out, "No findings.")?;
        }
        self.findings.iter().try_for_each(|finding| writeln!(out, "finding: {finding}"))
    }
}
