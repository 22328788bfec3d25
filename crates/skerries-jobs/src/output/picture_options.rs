//! What a user may ask of a picture.

use std::path::PathBuf;
use std::str::FromStr;

use clap::{Args, Command, FromArgMatches};
use skerries::internal::NumberType;
use skerries::{Error, Result};
use skerries_draw::{Frame, Ground, Scene, Slices, Swatch, View, can_write};
use skerries_io::Resampling;
use skerries_io::internal::{Raster, ReadOptions, printable};

use super::picture;
use crate::answer::scenes::{class, orientation, sampled};
use crate::request::{Bounds, Offset, Pricing, cause};
use crate::{Answer, Figure, Input, MapInfo};

/// How pictures and animations look.
#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Pictures", about = None, long_about = None)]
pub struct PictureOptions {
    /// The pixels along the map's longer side [default: 1200]
    #[arg(long, value_name = "PIXELS", allow_hyphen_values = true)]
    picture_size: Option<PictureSize>,
    /// The picture's title
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = legible)]
    title: Option<String>,
    /// What the legend calls the land and the water: forest,matrix
    #[arg(long, value_name = "LAND,WATER")]
    legend: Option<Words>,
    /// Write the ids and names of the islands and places
    #[arg(long)]
    annotate: bool,
    /// Show classes that end at these values, in place of a scale: 100,500m,1km or 30min,1h
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    breaks: Option<Breaks>,
    /// Draw only this box, in map coordinates; the answer is still that of the whole
    #[arg(long, value_name = "LEFT,BOTTOM,RIGHT,TOP", allow_hyphen_values = true)]
    view: Option<Bounds>,
    /// Draw this raster under the answer
    #[arg(long, value_name = "FILE")]
    backdrop: Option<PathBuf>,
}

/// The pixels along a map's longer side.
#[derive(Clone, Copy, Debug)]
struct PictureSize(usize);

impl Default for PictureSize {
    fn default() -> Self {
        Self(1200)
    }
}

impl FromStr for PictureSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let size = text.parse().ok().filter(|size| (16..=16_000).contains(size));
        let fault =
            || Error::input(format!("the picture size must be from 16 to 16000 pixels, not {text:?}"));
        size.map(Self).ok_or_else(fault)
    }
}

fn legible(text: &str) -> Result<String> {
    let text = printable(text.trim());
    let fault = || {
        Error::input("the font of pictures lacks some of these letters")
            .cure("write it in Latin, Greek or Cyrillic ones")
    };
    Some(text).filter(|text| can_write(text)).ok_or_else(fault)
}

#[derive(Clone, Debug)]
struct Words([String; 2]);

impl FromStr for Words {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split(',').collect::<Vec<_>>()[..] {
            [land, water] => Ok(Self([legible(land)?, legible(water)?])),
            _ => {
                Err(Error::input(format!("{text:?} is not two words")).cure("write them like forest,matrix"))
            }
        }
    }
}

/// Each with its text.
#[derive(Clone, Debug)]
struct Breaks(Vec<(Offset, String)>);

impl FromStr for Breaks {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split(',').map(|end| Ok((end.parse()?, legible(end)?))).collect::<Result<_>>().map(Self)
    }
}

impl PictureOptions {
    /// Those with these `values` as text, each by its name. A switch is `0` or `1`.
    pub fn from_texts(values: &[(String, String)]) -> Result<Self> {
        let mut parser = Self::augment_args(Command::new("save").no_binary_name(true));
        values.iter().try_fold(Self::default(), |mut options, (name, value)| {
            let flag = format!("--{}", name.replace('_', "-"));
            let word = match (&**name, &**value) {
                ("annotate", "0") => return Ok(options),
                ("annotate", "1") => flag,
                _ => format!("{flag}={value}"),
            };
            let annotate = options.annotate;
            let parsed = parser
                .try_get_matches_from_mut([word])
                .and_then(|matches| options.update_from_arg_matches(&matches));
            parsed
                .map_err(|fault| cause(&fault).within(format_args!("invalid value '{value}' for {name}")))?;
            Ok(Self { annotate: annotate || options.annotate, ..options })
        })
    }

    /// Refuses those that could not be heeded.
    pub(super) fn check(&self, is_drawn: bool, info: &MapInfo) -> Result<()> {
        let of_maps = [
            ("annotate", self.annotate),
            ("view", self.view.is_some()),
            ("backdrop", self.backdrop.is_some()),
        ];
        let of_all = [
            ("title", self.title.is_some()),
            ("legend", self.legend.is_some()),
            ("breaks", self.breaks.is_some()),
        ];
        let first =
            |options: &[(&'static str, bool)]| options.iter().find(|option| option.1).map(|option| option.0);
        match (first(&of_maps), first(&of_all)) {
            (Some(option), _) | (_, Some(option)) if !is_drawn => Err(Error::input("no picture is written")
                .cure("write a .png or a .gif, or leave out ")
                .setting(option)),
            (Some(option), _) if info.planes.is_some() => {
                let error =
                    info.error("a volume is drawn as three plain slices").cure("leave out ").setting(option);
                Err(error.cure(", or choose one with ").setting("plane"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn view(&self, answer: &dyn Answer) -> Result<View> {
        let (PictureSize(size), info) = (self.picture_size.unwrap_or_default(), answer.info());
        let Some(Bounds(bounds)) = self.view else {
            let frame = |shape, orientation| Frame::new(shape, orientation, size);
            return picture::view(answer, frame, |solid, through| Slices::new(solid, through, size));
        };
        let window = info.grid().window(bounds, "view")?;
        if window.cols.end > info.shape.cols {
            let error = info.error("the box lies across the map's seam");
            return Err(error.cure("keep to one side, or give it as ").setting("crop"));
        }
        let orientation = orientation(info, window.rows.clone());
        Ok(View::Map(Frame::of_part([window.rows, window.cols], info.shape.cols, orientation, size)))
    }

    /// The bands of the backdrop on the map's grid: none, one, or red, green and blue.
    pub(super) fn open_backdrop(&self, stand_in: Option<Input>, info: &MapInfo) -> Result<Vec<Raster>> {
        let Some(path) = &self.backdrop else { return Ok(Vec::new()) };
        let open = |input: Input, band: usize| {
            let raster = input.open(&ReadOptions { band: Some(band), ..ReadOptions::default() })?;
            match raster.georef.transform.and(info.georef.transform) {
                Some(_) => raster.resample(&info.grid(), Resampling::Nearest, "backdrop"),
                None if raster.planes.is_none() && raster.shape() == info.shape => Ok(raster),
                None => {
                    let cause = format!(
                        "the backdrop is {} cells, and {} is {}",
                        raster.grid().size(),
                        info.name,
                        info.shape
                    );
                    Err(Error::input(cause).cure("give one on the map's grid").within(&raster.name))
                }
            }
        };
        let first = open(stand_in.unwrap_or(Input::Path(path.clone())), 1)?;
        let is_in_colour = first.bands >= 3 && first.source.number_type() == NumberType::U8;
        [Ok(first)]
            .into_iter()
            .chain(
                [2, 3].into_iter().filter(|_| is_in_colour).map(|band| open(Input::Path(path.clone()), band)),
            )
            .collect()
    }

    /// Applies them to the `scene` of an `answer`.
    pub(super) fn dress(&self, scene: &mut Scene, answer: &dyn Answer, backdrop: &[Raster]) -> Result<()> {
        if let Some(Words(words)) = &self.legend {
            for text in [&mut scene.title, &mut scene.caption] {
                *text = text.replace(" land", &format!(" {}", words[0]));
            }
            scene.words = Some(words.clone());
            scene.neutralise();
        }
        self.title.iter().for_each(|title| scene.title = title.clone());
        if self.annotate {
            scene.labels =
                answer.labels()?.into_iter().map(|(text, [_, row, col])| (text, (row, col))).collect();
        }
        if let Some(breaks) = &self.breaks {
            let no_scale = || {
                Error::input("this picture has no scale to cut into classes")
                    .cure("leave out ")
                    .setting("breaks")
            };
            scene.scale.as_mut().ok_or_else(no_scale)?.cut_at(breaks.resolve(answer)?);
        }
        let bands =
            backdrop.iter().map(|band| sampled(&*band.source, &scene.frame)).collect::<Result<Vec<_>>>()?;
        let ground = match (&bands[..], backdrop.first().map(|first| &first.palette)) {
            ([red, green, blue], _) => {
                let colour =
                    |bin: usize| red[bin].is_finite().then(|| [red, green, blue].map(|band| band[bin] as u8));
                Ground::new((0..red.len()).map(colour).collect())
            }
            ([values], Some(palette)) if !palette.is_empty() => {
                let colour = |&value: &f64| {
                    if let Some(Swatch::Class(class)) = class(value, palette) {
                        Some(palette[usize::from(class)])
                    } else {
                        None
                    }
                };
                Ground::new(values.iter().map(colour).collect())
            }
            ([values], _) => Ground::of_greys(values),
            _ => return Ok(()),
        };
        scene.ground = Some(ground);
        Ok(())
    }
}

impl Breaks {
    /// In the unit of an `answer`'s raster.
    fn resolve(&self, answer: &dyn Answer) -> Result<Vec<(f64, String)>> {
        let pricing = match Figure::of(answer, "has_costs")? == true {
            true if Figure::of(answer, "cost_unit")? == "s" => Pricing::Seconds,
            true => Pricing::Cost,
            false => Pricing::Length,
        };
        let end = |(Offset(end), text): &(Offset, String)| {
            Ok((end.as_limit(pricing, answer.info(), "breaks")?, text.clone()))
        };
        let ends = self.0.iter().map(end).collect::<Result<Vec<_>>>()?;
        let falls = || {
            Error::input("the classes do not rise")
                .cure("give ")
                .setting("breaks")
                .cure(" from the least to the greatest")
        };
        Some(ends).filter(|ends| ends.is_sorted_by(|one, next| one.0 < next.0)).ok_or_else(falls)
    }
}
