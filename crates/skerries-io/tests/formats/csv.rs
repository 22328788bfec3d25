use std::io;

use skerries::internal::Numbers;
use skerries_io::internal::Table;

fn csv(columns: Vec<(&'static str, Numbers<'static>)>) -> io::Result<String> {
    let mut text = Vec::new();
    columns
        .into_iter()
        .fold(Table::default(), |table, (name, values)| table.with(name, values))
        .write_csv(&mut text)?;
    Ok(String::from_utf8(text).unwrap())
}

#[test]
fn numbers_are_as_short_as_is_exact() {
    let text = csv(vec![
        ("id", vec![1, 2, u64::MAX].into()),
        ("area", vec![0.1f32, 900.0, f32::NAN].into()),
        ("cost", vec![2f64.sqrt(), -3.0, f64::INFINITY].into()),
    ]);
    assert_eq!(
        text.unwrap(),
        "id,area,cost\n1,0.1,1.4142135623730951\n2,900,-3\n18446744073709551615,,inf\n"
    );
}

#[test]
fn an_empty_table_keeps_its_header() {
    assert_eq!(csv(vec![("id", Vec::<u32>::new().into())]).unwrap(), "id\n");
}

#[test]
fn a_lone_nan_is_not_a_blank_line() {
    assert_eq!(csv(vec![("x", vec![f64::NAN].into())]).unwrap(), "x\n\"\"\n");
}

#[test]
fn a_long_table_loses_no_row() {
    let ids: Vec<u32> = (0..50_000).collect();
    let text = csv(vec![("id", ids.clone().into())]).unwrap();
    assert!(text.lines().skip(1).map(|line| line.parse::<u32>().unwrap()).eq(ids));
}

#[test]
fn columns_of_unequal_length_are_an_error() {
    let error = csv(vec![("a", vec![1u8].into()), ("b", vec![1u8, 2].into())]).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::InvalidInput);
}
