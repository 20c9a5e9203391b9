//! `init`.

use super::layer_file::{Destination, LayerFile};
use crate::error::Result;
use crate::template;
use crate::tools::{Context, OwnerTool};

pub struct Init;

impl OwnerTool for Init {
    const NAME: &str = "init";
    const COMMAND: &[&str] = &["init"];
    const DESCRIPTION: &str = "Write a commented sentinel.yml to start from";
    const VIEW: Option<&str> = Some("written");

    type Input = Destination;
    type Output = LayerFile;

    fn run(context: &Context, destination: Destination) -> Result<LayerFile> {
        let host = &context.host;
        // The file that is asked for may be the one that `--config` names.
        let layers =
            if destination.user { host.layers(None).unwrap_or_default() } else { host.layers(None)? };
        let config = &host.compile(layers)?.config;
        let data = template::context! {user => destination.user, packs => config.settings.packs.clone()};
        destination.create(context, None, &config.templates.render("init/sentinel.yml", data)?)
    }

    fn is_guarded(context: &Context, destination: &Destination) -> bool {
        !destination.user || context.host.layers(None).is_ok()
    }
}
