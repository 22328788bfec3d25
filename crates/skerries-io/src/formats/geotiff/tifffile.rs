//! tifffile's description of an array: `{"shape": [5, 7, 9], "axes": "ZYX"}`.

use tiff_reader::Ifd;

use crate::formats::planes::Doubt;

pub(super) struct Shaped {
    /// The axes that count pages and are longer than 1, each with its letter if it has one.
    axes: Vec<(u64, Option<char>)>,
    /// Whether the columns of a page are channels, as in `YXC`.
    ends_in_channels: bool,
    /// Whether only the first page has a directory.
    pub is_truncated: bool,
}

impl Shaped {
    pub fn parse(description: &str, first: &Ifd) -> Option<Self> {
        let (shape, rest) = description.strip_prefix(r#"{"shape": ["#)?.split_once(']')?;
        let mut letters = rest.split_once(r#""axes": ""#).map_or("", |(_, letters)| letters).chars();
        let axes = shape.split(", ").map(|len| Some((len.parse().ok()?, letters.next())));
        let mut axes: Vec<_> = axes.collect::<Option<_>>()?;
        let ends_in_channels =
            first.samples_per_pixel() == 1 && matches!(axes.last(), Some((2.., Some('C'))));
        let mut rest_of_page = u64::from(first.height()) * u64::from(first.width());
        rest_of_page = rest_of_page.checked_mul(first.samples_per_pixel().into())?;
        while rest_of_page > 1 {
            rest_of_page = rest_of_page.checked_div(axes.pop()?.0)?;
        }
        axes.retain(|axis| axis.0 > 1);
        Some(Self { axes, ends_in_channels, is_truncated: rest.contains(r#""truncated": true"#) })
    }

    pub fn pages(&self) -> u64 {
        self.axes.iter().fold(1, |pages, axis| pages.saturating_mul(axis.0))
    }

    /// Why a file of so many `pages` is no volume, if it is not.
    pub fn doubt(&self, pages: usize) -> Option<Doubt> {
        match self.axes[..] {
            // Pages that were written one at a time.
            [] => None,
            [_, _, ..] => Some(Doubt::FourthAxis),
            [(_, Some('T'))] => Some(Doubt::Time),
            [(_, Some('C'))] => Some(Doubt::Channels),
            _ if self.ends_in_channels => Some(Doubt::Colours),
            [(len, _)] => (len != pages as u64).then_some(Doubt::Images),
        }
    }
}
