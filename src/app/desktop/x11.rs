//! What winit does not tell of a window on X11: that it is unmapped, or gone.

use std::io::Write;
use std::panic;
use std::sync::Arc;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, MapState};
use x11rb::rust_connection::RustConnection;

/// A window, asked about on a connection of its own.
pub(super) struct X11Window {
    connection: RustConnection,
    id: u32,
}

impl X11Window {
    /// With no `id` it is the root window, which lasts as long as the server.
    pub fn connect(id: Option<u32>) -> Option<Arc<Self>> {
        let (connection, screen) = RustConnection::connect(None).ok()?;
        let id = id.or(connection.setup().roots.get(screen).map(|screen| screen.root))?;
        Some(Arc::new(Self { connection, id }))
    }

    /// `None` once the window or its server is gone.
    pub fn map_state(&self) -> Option<MapState> {
        Some(self.connection.get_window_attributes(self.id).ok()?.reply().ok()?.map_state)
    }

    /// winit and wgpu panic wherever a request of theirs fails, even while they unwind.
    /// From now on, a panic after the window has gone ends the program with an error, as Xlib itself would.
    pub fn exit_on_loss(self: Arc<Self>) {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if self.map_state().is_some() {
                return usual(panic);
            }
            let _ = writeln!(std::io::stderr(), "error: {}", super::disconnected());
            std::process::exit(1);
        }));
    }
}
