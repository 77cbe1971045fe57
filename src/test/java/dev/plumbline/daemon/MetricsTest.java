package dev.plumbline.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.daemon.web.AttitudeStream;
import dev.plumbline.input.Tally;
import dev.plumbline.output.LatestAttitude;
import dev.plumbline.output.Reporting;
import dev.plumbline.output.Target;
import dev.plumbline.output.TargetSettings;
import dev.plumbline.support.Notices;
import java.util.List;
import org.junit.jupiter.api.Test;

class MetricsTest {
    @Test
    void targetsAreListedAsTheyComeAndGo() {
        LatestAttitude latest = new LatestAttitude(1);
        Metrics metrics = new Metrics(new Tally(), latest, new AttitudeStream(latest));
        Target tablet = new Target(TargetSettings.parse("gdl90://127.0.0.1:4001"), Reporting.AVIATION, Notices.NONE);
        assertThat(metrics.scrape(List.of(), List.of())).doesNotContain(":4001");
        assertThat(metrics.scrape(List.of(tablet), List.of())).containsPattern("plumbline_datagrams_total.*:4001");
        assertThat(metrics.scrape(List.of(), List.of())).doesNotContain(":4001");
        tablet.close();
    }
}
