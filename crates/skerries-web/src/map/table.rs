//! An answer's table, in the order that the page asks for and a few rows at a time.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::{Value, json};
use skerries::internal::{Number, Numbers};
use skerries_draw::{Region, Sheet};
use skerries_io::internal::{Column, Table};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Order {
    column: usize,
    is_descending: bool,
}

pub struct SortedTable {
    table: Table,
    /// The latest order, and the rows in it.
    sorted: Option<(Order, Vec<usize>)>,
}

impl SortedTable {
    pub fn new(table: Table) -> Self {
        Self { table, sorted: None }
    }

    pub fn columns(&self) -> Vec<&str> {
        self.table.columns.iter().map(|column| &*column.0).collect()
    }

    pub fn len(&self) -> usize {
        self.table.rows()
    }

    pub fn rows(&mut self, start: usize, count: usize, order: Option<Order>, sheet: &Sheet) -> Value {
        let order = order.filter(|order| order.column < self.table.columns.len());
        if order != self.sorted.as_ref().map(|sorted| sorted.0) {
            self.sorted = order.map(|order| (order, self.sort(order)));
        }
        let row = |place: usize| {
            let row = self.sorted.as_ref().map_or(place, |sorted| sorted.1[place]);
            // A value may be copied into an option, so it keeps every digit.
            let text = |(name, column): &(Cow<str>, Column)| match column {
                Column::Texts(texts) => texts.get(row).into(),
                Column::Numbers(values) if name == "value" => exact(values, row),
                Column::Numbers(values) => shown(values.get(row)),
            };
            json!({ "cells": Value::from_iter(self.table.columns.iter().map(text)), "region": self.region(row, sheet) })
        };
        (start..self.len()).take(count).map(row).collect()
    }

    /// Ties keep their order, and empty fields come last.
    fn sort(&self, Order { column, is_descending }: Order) -> Vec<usize> {
        let (values, mut rows) = (&self.table.columns[column].1, Vec::from_iter(0..self.len()));
        rows.sort_by_cached_key(|&row| {
            let value = values.number(row);
            (value.to_f64().is_nan(), if is_descending { -value.rank() } else { value.rank() })
        });
        if let Column::Texts(texts) = values {
            // Names that are numbers sort as numbers do.
            let key = |&row: &usize| (texts.get(row).parse::<u64>().ok(), texts.get(row));
            rows.sort_by(
                |one, other| {
                    if is_descending { key(other).cmp(&key(one)) } else { key(one).cmp(&key(other)) }
                },
            );
        }
        rows
    }

    /// The box round the cells that a row names.
    fn region(&self, row: usize, sheet: &Sheet) -> Option<Region> {
        let span = |axis: &str| {
            let columns =
                self.table.columns.iter().filter(|column| column.0.rsplit('_').next() == Some(axis));
            let places = columns.map(|column| column.1.number(row).to_f64().round() as usize);
            Some(places.clone().min()?..places.max()? + 1)
        };
        let (rows, cols) = (span("row")?, span("col")?);
        Some(
            sheet.region(
                rows.start..rows.end.min(sheet.shape.rows),
                cols.start..cols.end.min(sheet.shape.cols),
            ),
        )
    }
}

/// With at most eight digits, unless its whole part has more. NaN is nothing.
pub fn shown(number: Number) -> String {
    match number {
        Number::Float(float) if float.is_nan() => String::new(),
        Number::Float(float) if float.is_finite() => skerries_draw::rounded(float, 8),
        _ => number.to_string(),
    }
}

/// As a CSV file has it.
pub fn exact(values: &Numbers, index: usize) -> String {
    let (table, mut text) = (Table::default().with("", values.pick([index].into_iter())), Vec::new());
    table.write_rows(&mut text, b',').expect("memory can be written to");
    String::from_utf8_lossy(&text).trim().replace("\"\"", "")
}
