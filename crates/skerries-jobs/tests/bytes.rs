//! A whole job with no file, as in a browser.

use skerries_jobs::{Input, Inputs, Outputs, Request, Wants, ask};

fn grid() -> Input {
    let bytes = b"ncols 3\nnrows 1\nxllcorner 500000\nyllcorner 0\ncellsize 30\n1 0 2\n".to_vec();
    Input::Bytes {
        name: "map.asc".into(),
        bytes,
        companions: vec![("map.prj".into(), b"EPSG:32633".to_vec())],
    }
}

fn written(request: &Request, inputs: Inputs, outputs: Outputs) -> Vec<(String, String)> {
    let files = outputs.write(&*ask(request, inputs).unwrap(), Wants::default()).unwrap().files;
    files
        .into_iter()
        .map(|(name, bytes)| (name.display().to_string(), String::from_utf8(bytes).unwrap()))
        .collect()
}

#[test]
fn rasters_come_back_by_name_with_their_sidecars() {
    let mut request = Request::from_options("distance", &[("ids", vec!["1"]), ("max", vec!["1km"])]).unwrap();
    request.extras.push("nearest".into());
    let mut outputs = Outputs::in_memory();
    outputs.add("far.txt".as_ref()).unwrap();
    outputs.add_raster("nearest", "near.asc".as_ref()).unwrap();
    let files = written(&request, Inputs::of(grid()), outputs);
    let file = |name: &str| &files.iter().find(|file| file.0 == name).unwrap().1;
    assert_eq!(file("far.txt"), "0 30 0\n");
    assert!(file("near.asc").trim_end().ends_with('2') && file("near.prj").contains("UTM zone 33N"));
}

#[test]
fn a_cost_table_may_be_bytes() {
    let request =
        Request::from_options("travel", &[("start", vec!["0,0"]), ("cost_table", vec!["costs"])]).unwrap();
    let table = Input::Bytes {
        name: "costs.csv".into(),
        bytes: b"value,cost\n0,3\n1,1\n2,1\n".to_vec(),
        companions: Vec::new(),
    };
    let mut outputs = Outputs::in_memory();
    outputs.add("cost.txt".as_ref()).unwrap();
    let files = written(&request, Inputs::of(grid()).with("costs", table, false), outputs);
    assert_eq!(files, [("cost.txt".into(), "0 60 120\n".into())]);
}
