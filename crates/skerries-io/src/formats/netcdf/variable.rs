//! Which variable is the map, and what its attributes say of its values.

use std::ops::Deref;

use netcdf_reader::{NcAttrValue, NcGroup, NcType, NcVariable};
use skerries::internal::{Element, Number, NumberType};
use skerries::{Error, Result, with_type};

use crate::message::printable;

/// A variable of numbers, or one that only carries attributes.
pub(super) struct Variable<'a> {
    /// Its name, after those of its groups.
    pub path: String,
    own: &'a NcVariable,
}

impl Deref for Variable<'_> {
    type Target = NcVariable;

    fn deref(&self) -> &NcVariable {
        self.own
    }
}

impl<'a> Variable<'a> {
    /// Those of a `group`, and of the groups within it.
    pub fn all(group: &'a NcGroup) -> Vec<Self> {
        let own = group.variables.iter().map(|own| Self { path: own.name.clone(), own });
        let within = group.groups.iter().flat_map(|group| {
            Self::all(group).into_iter().map(|it| Self { path: format!("{}/{}", group.name, it.path), ..it })
        });
        own.chain(within).collect()
    }

    /// The one that is `wanted`, or else the only one that could be a map.
    pub fn choose<'v>(all: &'v [Self], wanted: Option<&str>) -> Result<&'v Self> {
        let is_auxiliary = |name: &str| {
            let lists = all
                .iter()
                .flat_map(|other| ["bounds", "climatology", "coordinates"].map(|key| other.text(key)));
            { lists }.any(|list| list.split_whitespace().any(|own| own == name))
        };
        let is_numeric =
            |it: &Self| it.dtype().is_primitive() && !matches!(it.dtype(), NcType::Char | NcType::String);
        let grids = all.iter().filter(|it| it.ndim() >= 2 && is_numeric(it));
        let maps = Vec::from_iter(grids.clone().filter(|it| !is_auxiliary(it.name())));
        let list = || Vec::from_iter(maps.iter().map(|map| map.label())).join(", ");
        match (wanted, &maps[..]) {
            (_, []) => Err(Error::input("it has no variable of two dimensions or more")
                .cure("make a grid of it with gdal_translate")),
            (None, [only]) => Ok(only),
            (None, _) => Err(Error::input(format!("it has the variables {}", list()))
                .cure("choose one with ")
                .setting("variable")),
            (Some(wanted), _) => {
                { grids }.find(|it| it.path == wanted.trim_start_matches('/')).ok_or_else(|| {
                    let error = Error::input(format!("it has no map called {wanted:?}"));
                    error.cure(format!("give one of {} as ", list())).setting("variable")
                })
            }
        }
    }

    pub fn label(&self) -> String {
        printable(&self.path)
    }

    /// An attribute's text, or nothing.
    pub fn text(&self, key: &str) -> String {
        let text = self.attribute(key).and_then(|attribute| attribute.value.as_string());
        text.unwrap_or_default().trim_matches([' ', '\0']).into()
    }

    /// An attribute's numbers. A float32 is taken for the short decimal that was meant.
    pub fn numbers(&self, key: &str) -> Vec<f64> {
        match self.attribute(key).map(|attribute| &attribute.value) {
            Some(NcAttrValue::Floats(all)) => {
                all.iter().filter_map(|float| float.to_string().parse().ok()).collect()
            }
            Some(value) => value
                .as_f64_vec()
                .or_else(|| Some(vec![value.as_string()?.trim().parse().ok()?]))
                .unwrap_or_default(),
            None => Vec::new(),
        }
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.numbers(key).first().copied()
    }

    /// The values that mark nodata, as cells of some `number_type` hold them.
    pub fn missing(&self, stored: NumberType, number_type: NumberType) -> Vec<Number> {
        // What the library leaves in cells that were never written. Floats have theirs in every format.
        let unwritten = match stored {
            NumberType::I16 => Some(-32_767),
            NumberType::I32 => Some(-2_147_483_647),
            NumberType::I64 => Some(-9_223_372_036_854_775_806),
            NumberType::U16 => Some(65_535),
            NumberType::U32 => Some(4_294_967_295),
            NumberType::U64 => Some(18_446_744_073_709_551_614),
            _ => None,
        };
        let exact = |key: &str| match self.attribute(key).map(|attribute| &attribute.value) {
            Some(NcAttrValue::Int64s(all)) => all.iter().map(|&value| Number::Whole(value.into())).collect(),
            Some(NcAttrValue::UInt64s(all)) => all.iter().map(|&value| Number::Whole(value.into())).collect(),
            _ => Vec::from_iter(
                self.numbers(key)
                    .into_iter()
                    .map(|value| Number::Float(as_meant(value, stored, number_type))),
            ),
        };
        let named = [exact("_FillValue"), exact("missing_value")].concat();
        let held = |value: Number| with_type!(number_type, T => T::from_number(value).map(T::number));
        let mut all = Vec::from_iter(named.iter().filter_map(|&value| held(value)));
        all.extend(unwritten.filter(|_| named.is_empty() && stored == number_type).map(Number::Whole));
        all.dedup();
        all
    }

    /// The least and the greatest stored value that is not nodata, if it names either.
    pub fn valid_range(&self, stored: NumberType, number_type: NumberType) -> Option<[f64; 2]> {
        let both = self.numbers("valid_range");
        let ends = [("valid_min", 0), ("valid_max", 1)]
            .map(|(key, end)| both.get(end).copied().or(self.number(key)));
        let [mut least, mut most] = ends.map(|end| end.map(|end| as_meant(end, stored, number_type)));
        // Against the conventions, some packed files give the range of their unpacked values, as floats.
        let is_float = |key: &str| {
            matches!(
                self.attribute(key).map(|it| &it.value),
                Some(NcAttrValue::Floats(_) | NcAttrValue::Doubles(_))
            )
        };
        if !stored.is_float() && ["valid_range", "valid_min", "valid_max"].into_iter().any(is_float) {
            let (scale, offset) =
                (self.number("scale_factor").unwrap_or(1.0), self.number("add_offset").unwrap_or(0.0));
            [least, most] = [least, most].map(|end| end.map(|end| ((end - offset) / scale).round()));
            if scale < 0.0 {
                (least, most) = (most, least);
            }
        }
        least.or(most).map(|_| [least.unwrap_or(f64::NEG_INFINITY), most.unwrap_or(f64::INFINITY)])
    }
}

/// An attribute's `value` as cells hold it: rounded to float32, or with the sign taken for a digit.
fn as_meant(value: f64, stored: NumberType, number_type: NumberType) -> f64 {
    match number_type {
        NumberType::F32 => (value as f32).into(),
        _ if stored != number_type && value < 0.0 => value + 256f64.powi(stored.size() as i32),
        _ => value,
    }
}
