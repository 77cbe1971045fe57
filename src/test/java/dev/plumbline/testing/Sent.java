package dev.plumbline.testing;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.framing.Datagrams;
import dev.plumbline.output.DisplayEncoder;
import dev.plumbline.output.DisplayOptions;
import dev.plumbline.output.Reporting;
import dev.plumbline.output.TargetSettings;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Keeps what an encoder sends. */
public final class Sent implements Datagrams {
    /** 12:35:19 UTC. */
    private static final long NOON_OR_SO = 45_319_000;

    public final List<byte[]> datagrams = new ArrayList<>();

    public static DisplayEncoder encoder(String url) {
        TargetSettings target = TargetSettings.parse(url);
        return target.format()
                .encoder()
                .apply(new DisplayOptions(
                        Reporting.AVIATION, target.hertz(), target.rateGiven(), target.switches(), () -> NOON_OR_SO));
    }

    public static Sent of(String url, Estimate estimate) {
        Sent sent = new Sent();
        encoder(url).attitude(estimate, sent);
        return sent;
    }

    @Override
    public void send(byte[] bytes, int length) {
        datagrams.add(Arrays.copyOf(bytes, length));
    }

    public List<String> hex() {
        return datagrams.stream()
                .map(HexFormat.ofDelimiter(" ").withUpperCase()::formatHex)
                .toList();
    }

    public List<String> texts() {
        return datagrams.stream()
                .map(bytes -> new String(bytes, StandardCharsets.ISO_8859_1))
                .toList();
    }
}
