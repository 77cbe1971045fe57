package dev.plumbline.cli;

import dev.plumbline.testing.Browser;
import java.io.IOException;

/** The same in WebKit. */
class WebKitSetupPageIT extends SetupPageIT {
    @Override
    Browser newBrowser() throws IOException {
        return Browser.webKit();
    }
}
