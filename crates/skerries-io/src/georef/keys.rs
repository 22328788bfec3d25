//! GeoTIFF's key directory: a table of short values, some of which point into doubles or text.

/// The contents of the three tags that hold the keys, as they stand in the file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GeoKeys {
    /// Four shorts of header, then four for each key: its id, its tag, a count, and a value or an index.
    pub directory: Vec<u16>,
    pub doubles: Vec<f64>,
    pub text: String,
}

impl GeoKeys {
    pub const DIRECTORY_TAG: u16 = 34735;
    pub const DOUBLES_TAG: u16 = 34736;
    pub const TEXT_TAG: u16 = 34737;
    pub const USER_DEFINED: u16 = 32767;

    /// Keys with short values and, unless it is empty, one with a text.
    pub fn new(shorts: &[(u16, u16)], text_key: u16, text: &str) -> Self {
        let mut entries: Vec<_> = shorts.iter().map(|&(key, value)| [key, 0, 1, value]).collect();
        let text = if text.is_empty() { String::new() } else { format!("{text}|") };
        if let Ok(len @ 1..) = u16::try_from(text.len()) {
            entries.push([text_key, Self::TEXT_TAG, len, 0]);
        }
        entries.sort_unstable();
        entries.insert(0, [1, 1, 0, entries.len() as u16]);
        Self { directory: entries.concat(), doubles: Vec::new(), text }
    }

    pub fn short(&self, key: u16) -> Option<u16> {
        self.entry(key, 0).map(|(_, value)| value)
    }

    /// A short that is one of EPSG's or GeoTIFF's codes.
    pub fn code(&self, key: u16) -> Option<u16> {
        self.short(key).filter(|&code| code != 0 && code != Self::USER_DEFINED)
    }

    pub fn double(&self, key: u16) -> Option<f64> {
        self.doubles(key)?.first().copied()
    }

    pub fn doubles(&self, key: u16) -> Option<&[f64]> {
        let (len, start) = self.entry(key, Self::DOUBLES_TAG)?;
        self.doubles.get(usize::from(start)..)?.get(..usize::from(len))
    }

    pub fn text(&self, key: u16) -> Option<&str> {
        let (len, start) = self.entry(key, Self::TEXT_TAG)?;
        let rest = self.text.get(usize::from(start)..)?;
        Some(rest.get(..usize::from(len)).unwrap_or(rest).trim_end_matches(['|', '\0']))
    }

    /// Changes a short value, if the key is there.
    pub fn replace(&mut self, key: u16, value: u16) {
        let entries = self.directory.as_chunks_mut::<4>().0.iter_mut().skip(1);
        entries.filter(|entry| entry[..2] == [key, 0]).for_each(|entry| entry[3] = value);
    }

    fn entry(&self, key: u16, tag: u16) -> Option<(u16, u16)> {
        let mut entries = self.directory.as_chunks::<4>().0.iter().skip(1);
        entries.find(|entry| entry[..2] == [key, tag]).map(|entry| (entry[2], entry[3]))
    }
}
