//! The values of an element.

use std::borrow::Cow;

use explorandum_core::{Size, Terrain};
use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;

use super::document::{Document, broken};
use crate::error::Cause;
use crate::excerpt::Excerpt;

pub(super) struct Attribute<'a> {
    name: &'static str,
    value: Option<Cow<'a, str>>,
}

/// The attributes called `names`, in that order. Any others are noted in `document`.
pub(super) fn attributes<'a, const N: usize>(
    element: &'a BytesStart<'_>,
    names: [&'static str; N],
    document: &mut Document<'_>,
) -> Result<[Attribute<'a>; N], Cause> {
    let mut wanted = names.map(|name| Attribute { name, value: None });
    // The reader's own check for repeats allocates for every element.
    for given in element.attributes().with_checks(false) {
        let given = given.map_err(broken)?;
        let name = given.key.into_inner();
        match wanted.iter_mut().find(|wanted| wanted.name.eq_ignore_ascii_case(name)) {
            Some(Attribute { name, value: Some(_) }) => return Err(Cause::RepeatedAttribute(name)),
            Some(Attribute { value, .. }) => {
                *value = Some(given.normalized_value(XmlVersion::default()).map_err(broken)?);
            }
            None => document.ignore(name),
        }
    }
    Ok(wanted)
}

impl Attribute<'_> {
    pub(super) fn side(&self) -> Result<u32, Cause> {
        let text = self.required("a whole number")?;
        let side = text.parse().ok().filter(|side| (1..=Size::MAX_SIDE).contains(side));
        side.ok_or_else(|| Cause::Side { name: self.name, value: Excerpt::new(text) })
    }

    pub(super) fn coordinate(&self) -> Result<i32, Cause> {
        self.convert("a whole number within the dimensions", |text| text.parse().ok())
    }

    pub(super) fn terrain(&self) -> Result<Terrain, Cause> {
        let words =
            [("LAND", Terrain::Land), ("WATER", Terrain::Water), ("MOUNTAIN", Terrain::Mountain)];
        self.convert("LAND, WATER or MOUNTAIN", |text| look_up(&words, text))
    }

    /// Reads a boolean, which is false if the attribute is absent.
    pub(super) fn flag(&self) -> Result<bool, Cause> {
        let words = [("false", false), ("true", true), ("0", false), ("1", true)];
        match self.value {
            Some(_) => self.convert("true or false", |text| look_up(&words, text)),
            None => Ok(false),
        }
    }

    fn convert<T>(
        &self,
        expected: &'static str,
        convert: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Cause> {
        let name = self.name;
        let text = self.required(expected)?;
        convert(text).ok_or_else(|| Cause::Value { name, value: Excerpt::new(text), expected })
    }

    fn required(&self, expected: &'static str) -> Result<&str, Cause> {
        let missing = Cause::MissingAttribute { name: self.name, expected };
        self.value.as_deref().map(str::trim).ok_or(missing)
    }
}

fn look_up<T: Copy>(words: &[(&str, T)], text: &str) -> Option<T> {
    words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, meaning)| meaning)
}
