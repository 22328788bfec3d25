//! The Cholesky factor of a network's Laplacian, by `faer`.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::sparse::linalg::cholesky::{
    LltRef, SymbolicCholesky, SymmetricOrdering, factorize_symbolic_cholesky,
};
use faer::sparse::{SparseColMat, SymbolicSparseColMat};
use faer::{Conj, MatMut, Par, Side};

use super::network::Network;
use super::voltages::ill_conditioned;
use crate::engine::{memory, report};
use crate::{Error, ErrorKind, Result};

pub(super) struct Factor {
    pattern: SymbolicCholesky<usize>,
    values: Vec<f64>,
}

fn no_room(_: impl Sized) -> Error {
    Error::new(ErrorKind::Memory, "there is no room for the circuit's factor").cure("free some memory")
}

impl Factor {
    pub fn of(network: &Network) -> Result<Self> {
        let matrix = laplacian(network)?;
        let pattern = factorize_symbolic_cholesky(
            matrix.symbolic(),
            Side::Upper,
            SymmetricOrdering::Identity,
            Default::default(),
        )
        .map_err(no_room)?;
        let scratch = pattern.factorize_numeric_llt_scratch::<f64>(Par::Seq, Default::default());
        memory::afford(
            "the circuit",
            0,
            memory::bytes_of::<f64>(pattern.len_val()) + scratch.size_bytes() as u64,
        )?;
        let (mut values, mut scratch) =
            (memory::zeroed(pattern.len_val())?, MemBuffer::try_new(scratch).map_err(no_room)?);
        interruptible(move || {
            let (rule, stack) = (Default::default(), MemStack::new(&mut scratch));
            let outcome = pattern.factorize_numeric_llt(
                &mut values,
                matrix.as_ref(),
                Side::Upper,
                rule,
                Par::Seq,
                stack,
                Default::default(),
            );
            outcome.is_ok().then_some(Self { pattern, values })
        })?
        .ok_or_else(ill_conditioned)
    }

    /// Turns the currents that go into the nodes, one column after another, into their voltages.
    pub fn solve(&self, columns: &mut [f64]) -> Result<()> {
        let (rows, cols) = (self.pattern.nrows(), columns.len() / self.pattern.nrows().max(1));
        let mut scratch = MemBuffer::try_new(self.pattern.solve_in_place_scratch::<f64>(cols, Par::Seq))
            .map_err(no_room)?;
        let columns = MatMut::from_column_major_slice_mut(columns, rows, cols);
        LltRef::new(&self.pattern, &self.values).solve_in_place_with_conj(
            Conj::No,
            columns,
            Par::Seq,
            MemStack::new(&mut scratch),
        );
        Ok(())
    }
}

/// Its upper triangle, for the nodes whose voltages are unknown.
fn laplacian(network: &Network) -> Result<SparseColMat<usize, f64>> {
    let (mut diagonal, mut entries) = (memory::zeroed::<f64>(network.nodes())?, network.unknowns);
    for node in 0..network.nodes() {
        for resistor in network.resistors(node) {
            diagonal[node] += resistor.conductance;
            diagonal[resistor.to as usize] += resistor.conductance;
            entries += 1;
        }
    }
    let (mut starts, mut rows, mut values) =
        (vec![0], memory::room_for(entries)?, memory::room_for(entries)?);
    for (node, own) in diagonal.into_iter().enumerate().take(network.unknowns) {
        for parallel in network.resistors(node).chunk_by(|one, other| one.to == other.to) {
            rows.push(parallel[0].to as usize);
            values.push(-parallel.iter().map(|resistor| resistor.conductance).sum::<f64>());
        }
        rows.push(node);
        values.push(own);
        starts.push(rows.len());
    }
    Ok(SparseColMat::new(
        SymbolicSparseColMat::new_checked(network.unknowns, network.unknowns, starts, None, rows),
        values,
    ))
}

/// The library cannot be stopped, so it works on a thread that can be left behind.
fn interruptible<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let (sender, receiver) = channel();
    std::thread::Builder::new().spawn(move || sender.send(work())).map_err(no_room)?;
    loop {
        match receiver.recv_timeout(Duration::from_millis(50)) {
            Ok(done) => return Ok(done),
            Err(RecvTimeoutError::Timeout) => report("factoring", 0.0)?,
            Err(RecvTimeoutError::Disconnected) => return Err(no_room(())),
        }
    }
}
