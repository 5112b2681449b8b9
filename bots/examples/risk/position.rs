//! Position files: one line of `territory, owner, armies` for each territory.

use crate::board;

#[derive(Clone)]
pub(crate) struct Garrison {
    /// The owner's name, in lower case.
    pub(crate) owner: String,
    pub(crate) armies: u32,
}

pub(crate) fn parse(text: &str) -> Result<Vec<Garrison>, String> {
    let mut garrisons = vec![None; board::territories().count()];
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let fields =
            line.split([',', ';', '\t']).map(|field| field.trim().trim_matches('"').trim());
        let fields: Vec<_> = fields.filter(|field| !field.is_empty()).collect();
        let is_heading =
            |first: &&str| first.starts_with('#') || first.eq_ignore_ascii_case("territory");
        if fields.first().is_none_or(is_heading) {
            continue;
        }
        let at_line = |problem| format!("line {number}: {problem}");
        let (territory, garrison) = read(&fields).map_err(at_line)?;
        if garrisons[territory as usize].replace(garrison).is_some() {
            return Err(at_line(format!("{} is listed twice", board::name(territory))));
        }
    }
    let listed = board::territories().zip(garrisons);
    listed
        .map(|(territory, garrison)| {
            garrison.ok_or(format!("add a line for {}", board::name(territory)))
        })
        .collect()
}

fn read(fields: &[&str]) -> Result<(u32, Garrison), String> {
    let [territory, owner, armies] = fields else {
        return Err("write territory, owner, armies".into());
    };
    let armies =
        armies.parse().map_err(|_| format!("{armies:?} is not a whole number of armies"))?;
    Ok((board::find(territory)?, Garrison { owner: owner.to_lowercase(), armies }))
}
