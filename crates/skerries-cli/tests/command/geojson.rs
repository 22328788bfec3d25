//! Answers as shapes.

use serde_json::{Value, json};

use crate::shell::Shell;

fn features(shell: &Shell, line: &str) -> Vec<Value> {
    shell.out(&format!("{line} -o out.geojson"));
    let collection: Value = serde_json::from_str(&shell.read("out.geojson")).unwrap();
    assert_eq!(collection["type"], "FeatureCollection");
    collection["features"].as_array().unwrap().clone()
}

#[test]
fn islands_are_upright_polygons_with_holes() {
    let shell = Shell::with_map("1 1 1 0 / 1 0 1 0 / 1 1 1 0 / 0 0 0 1");
    let atoll =
        json!([[[0, 0], [0, -3], [3, -3], [3, 0], [0, 0]], [[1, -1], [2, -1], [2, -2], [1, -2], [1, -1]]]);
    let rock = json!([[[3, -3], [3, -4], [4, -4], [4, -3], [3, -3]]]);
    let apart = features(&shell, "islands map.txt");
    assert_eq!(apart[0]["geometry"], json!({"type": "Polygon", "coordinates": atoll}));
    let joined = features(&shell, "islands map.txt --connectivity 8");
    assert_eq!(joined[0]["geometry"], json!({"type": "MultiPolygon", "coordinates": [atoll, rock]}));
    assert_eq!((apart.len(), joined.len(), &joined[0]["properties"]["cells"]), (2, 1, &json!(9)));
}

#[test]
fn farthest_cells_and_meals_are_points_with_their_rows() {
    let shell = Shell::with_map("0 0 1 0 9 1");
    for (line, places) in [("distance map.txt", [0.5, 3.5]), ("forage map.txt", [5.5, 2.5])] {
        let (features, table) = (features(&shell, line), shell.out(&format!("{line} --csv")));
        assert_eq!(features.len(), places.len());
        for ((feature, x), row) in features.iter().zip(places).zip(table.lines().skip(1)) {
            assert_eq!(feature["geometry"], json!({"type": "Point", "coordinates": [x, -0.5]}));
            let properties = feature["properties"].as_object().unwrap();
            assert_eq!(Vec::from_iter(properties.values().map(Value::to_string)).join(","), row);
        }
    }
}

#[test]
fn many_features_stay_in_order() {
    let features = features(&Shell::with_map(&"1 0 ".repeat(17_000)), "islands map.txt");
    assert!(features.iter().map(|feature| feature["properties"]["id"].as_u64().unwrap()).eq(1..=17_000));
}

#[test]
fn a_map_without_land_has_no_features_and_one_without_a_place_is_warned_of() {
    let shell = Shell::with_map("0 0");
    assert!(features(&shell, "islands map.txt").is_empty());
    assert!(shell.run("islands map.txt -o out.geojson").err.contains("y = -row"));
}

#[test]
fn info_has_no_shapes() {
    let shell = Shell::with_map("1 0");
    shell.run("info map.txt -o out.geojson -o out.csv").refused(&["out.geojson", "no shapes"]);
    assert_eq!(shell.files(), ["map.txt"]);
}
