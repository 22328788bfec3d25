//! Figures as people like to read them.

use serde_json::Value;
use skerries_draw::grouped;

use crate::answer::scenes::duration;

/// A JSON summary, with its unit.
pub struct Summary<'a>(pub &'a Value);

impl std::ops::Index<&str> for Summary<'_> {
    type Output = Value;

    fn index(&self, key: &str) -> &Value {
        &self.0[key]
    }
}

impl Summary<'_> {
    pub fn is_volume(&self) -> bool {
        !self["planes"].is_null() && self["each_plane"] != true
    }

    /// "804.9845 m", "2,698.864 km" or "3 cells".
    pub fn length(&self, value: &Value) -> String {
        match (float(value), text(&self["unit"])) {
            (metres, "m") if metres >= 1e5 => format!("{} km", rounded(metres / 1e3, 3)),
            (_, unit @ ("cell" | "map unit")) => counted(value, unit),
            (length, unit) => format!("{} {unit}", rounded(length, 4)),
        }
    }

    /// A length or, where the question has costs, "a cost of 12.5" or "1 h 5 min".
    pub fn cost(&self, value: &Value) -> String {
        match self["has_costs"] == true {
            true if self["cost_unit"] == "s" => duration(float(value)),
            true => format!("a cost of {}", number(value)),
            false => self.length(value),
        }
    }

    /// "12 cells", "1.08 ha (12 cells)" or "324 um3 (12 cells)".
    pub fn area(&self, area: &Value, cells: &Value) -> String {
        let cells = counted(cells, "cell");
        if area.is_null() || self["unit"] == "cell" {
            cells
        } else {
            format!("{} ({cells})", self.size(area))
        }
    }

    /// An area or a volume alone.
    pub fn size(&self, area: &Value) -> String {
        match (float(area), text(&self["unit"])) {
            (_, "cell") => counted(area, "cell"),
            (_, "map unit") if self.is_volume() => counted(area, "cubic map unit"),
            (volume, unit) if self.is_volume() => format!("{} {unit}3", rounded(volume, 4)),
            (area, "m") if area >= 1e9 => format!("{} km2", rounded(area / 1e6, 2)),
            (area, "m") if area >= 1e4 => format!("{} ha", rounded(area / 1e4, 2)),
            (area, "m") => format!("{} m2", rounded(area, 2)),
            (_, "map unit") => counted(area, "square map unit"),
            (area, unit) => format!("{} {unit}2", rounded(area, 4)),
        }
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn float(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

/// A number with thousands separators.
pub fn number(value: &Value) -> String {
    match value {
        Value::Number(whole) if !whole.is_f64() => grouped(&whole.to_string()),
        Value::Number(_) => rounded(float(value), 4),
        _ => text(value).into(),
    }
}

/// "1 island" or "2,000 islands".
pub fn counted(value: &Value, noun: &str) -> String {
    let number = number(value);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The cell whose keys in `row` start with `prefix`: "(134, 601)", and where it is on the Earth.
pub fn cell(row: &Value, prefix: &str) -> String {
    let part = |name: &str| &row[format!("{prefix}{name}")];
    let on_earth = part("lon").as_f64().zip(part("lat").as_f64()).map(|(lon, lat)| {
        let (north, east) = (if lat < 0.0 { 'S' } else { 'N' }, if lon < 0.0 { 'W' } else { 'E' });
        format!(" [{:.3} {north}, {:.3} {east}]", lat.abs(), lon.abs())
    });
    let plane = if part("plane").is_null() { String::new() } else { format!("{}, ", part("plane")) };
    format!("({plane}{}, {}){}", part("row"), part("col"), on_earth.unwrap_or_default())
}

fn rounded(value: f64, decimals: usize) -> String {
    if value != 0.0 && !(1e-9..1e15).contains(&value.abs()) {
        return format!("{value:.4e}");
    }
    // Small numbers keep four digits too.
    let leading_zeros = if value == 0.0 { 0 } else { (-value.abs().log10()).max(0.0) as usize };
    grouped(format!("{value:.*}", decimals + leading_zeros).trim_end_matches('0').trim_end_matches('.'))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn numbers_are_grouped_and_rounded() {
        let shown =
            [json!(0), json!(-123), json!(1234), json!(-1234567.891234), json!(100.0), json!(0.000123456)];
        assert_eq!(
            shown.map(|value| number(&value)),
            ["0", "-123", "1,234", "-1,234,567.8912", "100", "0.0001235"]
        );
    }
}
