package dev.plumbline.protocol.catalog;

import dev.plumbline.protocol.DisplayFormat;
import dev.plumbline.protocol.gdl90.Gdl90Encoder;
import dev.plumbline.protocol.json.JsonEncoder;
import dev.plumbline.support.Words;
import java.util.List;

/** Every format that {@code --udp} can send. */
public final class DisplayFormats {
    public static final List<DisplayFormat> ALL = List.of(
            new DisplayFormat("json", 9870, DisplayFormat.EVERY_SAMPLE, JsonEncoder::new),
            new DisplayFormat("gdl90", 4000, 5, reporting -> new Gdl90Encoder()));

    private DisplayFormats() {}

    public static DisplayFormat named(String name) {
        return Words.choose(ALL, DisplayFormat::name, name);
    }
}
