use std::fs;

use skerries::Result;

use crate::common::{assert_says, encodings};

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<(f64, f64)>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("costs.csv");
    fs::write(&path, bytes).unwrap();
    Ok(skerries_io::internal::File::at(&path)
        .and_then(|file| file.cost_table())?
        .into_iter()
        .map(|(value, cost)| (value.to_f64(), cost))
        .collect())
}

const TABLE: [(f64, f64); 3] = [(11.0, f64::INFINITY), (41.0, 2.5), (-3.0, 0.0)];

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for text in [
        "11,inf\n41,2.5\n-3,0",
        "value,cost\r\n11,NA\r\n\r\n41,2.5\r\n-3,0\r\n,\r\n",
        "value,cost\r11,nan\r41,2.5\r-3,0\r",
        "Klasse;Kosten\n11;NoData\n41;2,5\n-3;0\n",
        "sep=;\n11;Inf;\n41;2,500;\n-3;0;\n",
        "11\tinf\n41\t2,5\n-3\t0\n",
        "  11   inf\n  41 \t 2.5  # forest\n  -3     0\n",
        "11, inf\n41, 2.5 # oak, ash\n-3, 0\n",
        "\"value\",\"cost\"\n\"11\",\"inf\"\n\"41\",\"2,5\"\n\"-3\",\"0\"\n",
        "\"colour\" \"value\" \"cost\"\n\"#00f\" 11 inf\n\"Oak #1\" 41 2.5 # \"old\n\"\" -3 0\n",
        "value, name, cost\n11, \"Lake, deep\", None\n41, 6\" oak, 2.5\n-3, , 0\n",
        "cost,value\ninf,11\n2.5,41\n0,-3\n",
        "value,speed,cost\n11,0,inf\n41,0.4,2.5\n-3,inf,0\n",
        "value,1/speed\n11,inf\n41,2.5\n-3,0\n",
        "```csv\n11,inf\n41,2.5\n-3,0\n```\n",
        "class,value\n11,inf\n41,2.5\n-3,0\n",
        "# cost value\ninf 1.1e+01\n2.5e+00 4.1e+01\n0.0 -3.0\n",
        "# The cost of each class, \"by eye\n11,inf\n# 12,1\n41,2.5\n-3,0\n",
        "Costs for the lynx\nYear,2024\n\nvalue,cost\n11,inf\n41,2.5\nvalue,cost\n41.0,2.50\n-3,0\n",
        ",value,cost\n0,11,inf\n1,41,2.5\n2,-3,0\n",
        ",0,1\n0,11,inf\n1,41,2.5\n2,-3,0\n",
        ",cost\n11,inf\n41,2.5\n-3,0\n",
        ",,\n,value,cost\n,11,inf\n,41,2.5\n,-3,0\n,nodata,inf\n",
        "code,class,colour,Resistance (s/m)\n11,Lake #1,#00f,inf\n41,\"Oak; \"\"old\"\",\nash\",,2.5\n-3,,,0\n",
        "OID,Value,Count,Cost,Note\n1,11,7,inf\n2,41,8,2.5,why\n3,-3,9,0\n",
    ] {
        assert_eq!(read(text).map_err(|error| error.to_string()), Ok(TABLE.into()), "{text:?}");
    }
    for bytes in encodings("value;name;cost\n11;Étang;inf\n41;Forêt;2,5\n-3;Pré;0\n") {
        assert_eq!(read(bytes).unwrap(), TABLE);
    }
}

#[test]
fn three_decimals_are_a_fraction_where_the_table_shows_it() {
    for text in ["1,1.250", "1;1,250", "1;1.250\n2;0.5", "1\t1,250\n2\t0,5"] {
        assert_eq!(read(text).unwrap()[0], (1.0, 1.25), "{text:?}");
    }
}

#[test]
fn thousands_may_be_set_off_with_spaces_that_do_not_break() {
    assert_eq!(read("1;1\u{a0}000\n2;12\u{202f}500,5").unwrap(), [(1.0, 1000.0), (2.0, 12500.5)]);
}

#[test]
fn what_is_wrong_or_in_doubt_is_refused_with_its_line() {
    for (text, message) in [
        ("", "there are no costs"),
        ("value,cost\n", "there are no costs"),
        ("PK\x03\x04\0\0", "this is not text"),
        ("1,2\n2,-9999", "line 2: the value 2 has the negative cost -9999; write"),
        ("1,-inf", "line 1: the value 1 has the negative cost"),
        ("1,2\n\n1.0,3", "line 3: the value 1 costs 3 here and 2 on line 1"),
        ("1,high\n2,3", "line 1: the cost \"high\" is not a number"),
        ("water,1\n2,3", "line 1: the value \"water\" is not a number"),
        ("value,cost\nwater,high\n2,3", "line 2: the value \"water\" is not a number"),
        ("1,2\n41..43,3", "line 2: the value \"41..43\" is not a number"),
        ("1,2\ninf,3", "line 2: the value \"inf\" is not a number"),
        ("1,2\n2,#N/A", "line 2: the cost \"#N/A\" is not a number"),
        ("1,2\n2,", "line 2: the cost is missing"),
        ("1,2\nNA,3", "line 2: nodata always blocks"),
        ("1,2\n2,2,5", "line 2: there are 3 fields in a table of 2 columns"),
        ("value,cost\n2,2,5", "line 2: there are 3 fields"),
        ("0,1,2\n1,2,5", "line 1: it is not clear which column"),
        ("id,class,cost\n1,2,5", "line 1: it is not clear which column"),
        ("value,cost_dry,cost_wet\n1,2,5", "line 1: it is not clear which column"),
        ("value,speed\n1,4", "line 1: the column \"speed\" holds speeds"),
        ("class;label;Max speed (km/h)\n1;road;80", "line 1: the column \"Max speed (km/h)\" holds speeds"),
        ("# class v_kmh\n1 4", "line 1: the column \"v_kmh\" holds speeds"),
        ("price,value\n1,2", "line 1: it is not clear which column"),
        ("1,\"1,000\"", "line 1: \"1,000\" may be thousands or a fraction; write 1000 or 1,0000"),
        ("1;2,5\n2;1.000", "line 2: \"1.000\" may be thousands"),
        ("1,2\n2,\"3\n", "line 2: a quote is never closed"),
    ] {
        assert_says(read(text).unwrap_err(), &format!("costs.csv: {message}"));
    }
}
