package dev.plumbline.cli;

import dev.plumbline.testing.Browser;
import java.io.IOException;

/** The same in WebKit, since most cockpits have an iPad. */
class WebKitPageIT extends PageIT {
    @Override
    Browser newBrowser() throws IOException {
        return Browser.webKit();
    }
}
