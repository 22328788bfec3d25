//! The headers of NIfTI-1 and NIfTI-2, which have the same fields in other places and widths.

use skerries::internal::NumberType::*;
use skerries::internal::{Element, Number, NumberType};
use skerries::{Error, Result, with_type};

use crate::georef::Affine;

/// Each type by its code.
const TYPES: [(f64, NumberType); 10] = [
    (2., U8),
    (4., I16),
    (8., I32),
    (16., F32),
    (64., F64),
    (256., I8),
    (512., U16),
    (768., U32),
    (1024., I64),
    (1280., U64),
];

/// A field's offset and type in each version.
type Field = [(usize, NumberType); 2];

const SIZE: Field = [(0, I32), (0, I32)];
const DIM: Field = [(40, I16), (16, I64)];
const DATATYPE: Field = [(70, I16), (12, I16)];
const BITPIX: Field = [(72, I16), (14, I16)];
const PIXDIM: Field = [(76, F32), (104, F64)];
const VOX_OFFSET: Field = [(108, F32), (168, I64)];
const SCALING: Field = [(112, F32), (176, F64)];
const UNITS: Field = [(123, U8), (500, I32)];
const FORM_CODES: Field = [(252, I16), (344, I32)];
const FORMS: Field = [(256, F32), (352, F64)];

/// Each version's size, and the place and the bytes of its magic.
const VERSIONS: [(u32, usize, &[u8]); 2] = [(348, 344, b"n+1\0"), (540, 4, b"n+2\0\r\n\x1a\n")];

/// After the header, four bytes say that no extension follows.
const NO_EXTENSION: usize = 4;

/// The bytes of the longer header.
pub(super) const LONGEST: usize = 540;

pub(super) struct Header {
    bytes: Vec<u8>,
    /// From 0.
    version: usize,
    /// Whether the byte order is not this machine's.
    pub swapped: bool,
}

/// The version, from 0, of a header that starts with `bytes`, and whether its byte order is swapped.
pub(super) fn recognise(bytes: &[u8]) -> Option<(usize, bool)> {
    let size = u32::from_ne_bytes(*bytes.first_chunk()?);
    let version = VERSIONS.iter().position(|version| [size, size.swap_bytes()].contains(&version.0))?;
    Some((version, size != VERSIONS[version].0))
}

impl Header {
    /// The header at the start of `bytes`.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let (version, swapped) = recognise(bytes).ok_or_else(damaged)?;
        let (size, at, magic) = VERSIONS[version];
        let bytes = bytes.get(..size as usize).ok_or_else(crate::message::cut_short)?.to_vec();
        if bytes[at..at + 4] != magic[..4] {
            return Err(Error::input(
                "this is the header of an ANALYZE or NIfTI pair, whose values are in an .img file",
            )
            .cure("save both as one .nii file"));
        }
        Ok(Self { bytes, version, swapped })
    }

    /// That of a volume with these `sides`, the columns first.
    pub fn new(sides: [usize; 3], number_type: NumberType, affine: &Affine) -> Self {
        let version = usize::from(affine.is_wide || sides.iter().any(|&side| side > i16::MAX as usize));
        let (size, at, magic) = VERSIONS[version];
        let mut header = Self { bytes: vec![0; size as usize + NO_EXTENSION], version, swapped: false };
        header.bytes[at..][..magic.len()].copy_from_slice(magic);
        let ([cols, rows, planes], code) =
            (sides.map(|side| side as f64), TYPES.iter().find(|own| own.1 == number_type));
        header.set(SIZE, &[size.into()]);
        header.set(DIM, &[3., cols, rows, planes, 1., 1., 1., 1.]);
        header.set(DATATYPE, &[code.map_or(0., |code| code.0)]);
        header.set(BITPIX, &[8. * number_type.size() as f64]);
        header.set(PIXDIM, &[affine.pixdim, [1.; 4]].concat());
        header.set(VOX_OFFSET, &[header.bytes.len() as f64]);
        header.set(SCALING, &[1., 0.]);
        header.set(UNITS, &[affine.unit.into()]);
        header.set(FORM_CODES, &affine.codes);
        header.set(FORMS, &affine.numbers);
        header
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The length of each of the seven axes, the columns first.
    pub fn axes(&self) -> Result<[usize; 7]> {
        let [count, axes @ ..] = self.get::<8>(DIM);
        let axes: [f64; 7] = std::array::from_fn(|axis| if (axis as f64) < count { axes[axis] } else { 1. });
        let is_sound = (1.0..=7.0).contains(&count) && axes.iter().all(|&len| len >= 1.);
        is_sound.then(|| axes.map(|len| len as usize)).ok_or_else(damaged)
    }

    pub fn number_type(&self) -> Result<NumberType> {
        let [code] = self.get(DATATYPE);
        TYPES.iter().find(|known| known.0 == code).map(|known| known.1).ok_or_else(|| {
            Error::input(format!("its values are of NIfTI's type {code}, such as colours or complex numbers"))
                .cure("save one plain number for each cell")
        })
    }

    /// Where the values start. Some programs write 0 for straight after the header.
    pub fn start(&self) -> u64 {
        (self.get::<1>(VOX_OFFSET)[0] as u64).max((self.bytes.len() + NO_EXTENSION) as u64)
    }

    /// The slope and the intercept, if the slope is one.
    pub fn scaling(&self) -> Option<[f64; 2]> {
        let [slope, intercept] = self.get(SCALING);
        slope.is_normal().then_some([slope, if intercept.is_finite() { intercept } else { 0. }])
    }

    pub fn affine(&self) -> Affine {
        const SPACE_BITS: u8 = 7;
        let (unit, is_wide) = (self.get::<1>(UNITS)[0] as u8 & SPACE_BITS, self.version == 1);
        Affine {
            pixdim: self.get(PIXDIM),
            unit,
            codes: self.get(FORM_CODES),
            numbers: self.get(FORMS),
            is_wide,
        }
    }

    /// A float32 is taken for the shortest decimal that gives it, so that 0.3 is not 0.30000001.
    fn get<const LEN: usize>(&self, field: Field) -> [f64; LEN] {
        let (offset, number_type) = field[self.version];
        std::array::from_fn(|index| {
            let mut bytes = self.bytes[offset + index * number_type.size()..][..number_type.size()].to_vec();
            if self.swapped {
                bytes.reverse();
            }
            let value =
                with_type!(number_type, T => bytemuck::pod_read_unaligned::<T>(&bytes).number().to_f64());
            if number_type == F32 { (value as f32).to_string().parse().unwrap_or(value) } else { value }
        })
    }

    fn set(&mut self, field: Field, values: &[f64]) {
        let (offset, number_type) = field[self.version];
        for (slot, &value) in self.bytes[offset..].chunks_mut(number_type.size()).zip(values) {
            with_type!(number_type, T => {
                slot.copy_from_slice(bytemuck::bytes_of(&T::from_number(Number::Float(value)).unwrap_or_default()));
            });
        }
    }
}

fn damaged() -> Error {
    Error::input("the NIfTI header is damaged").cure("save the volume again")
}
