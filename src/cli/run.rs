//! `myrmex run`

use super::args::Outputs;
use super::output;
use crate::error::Result;
use crate::files::StagedFile;
use crate::setup::Setup;
use crate::trace;

pub fn run(setup: &Setup, outputs: &Outputs) -> Result<()> {
    let map = setup.map()?;
    let mut trace_file = outputs.trace.as_deref().map(StagedFile::create).transpose()?;
    let mut game = setup.start(&map);
    if let Some(file) = &mut trace_file {
        file.write(|out| trace::write_header(out, &map))?;
    }
    loop {
        if let Some(file) = &mut trace_file {
            file.write(|out| trace::write_tick(out, &game))?;
        }
        if game.is_over() {
            break;
        }
        game.step();
    }
    trace_file.map(StagedFile::finish).transpose()?;
    output::print_outcome(&game.outcome(), outputs.json)
}
