package dev.plumbline.daemon.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import org.junit.jupiter.api.Test;

class ActionGuardTest {
    private static boolean allows(ActionGuard guard, String... namesAndValues) {
        Headers headers = new Headers();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            headers.add(namesAndValues[i], namesAndValues[i + 1]);
        }
        return guard.refusal(headers, "").isEmpty();
    }

    @Test
    void onLoopbackOnlyItsOwnPageAndScriptsMayAct() {
        ActionGuard guard = new ActionGuard(true, null);
        assertThat(allows(guard, "Host", "localhost:8750")).isTrue();
        assertThat(allows(guard, "Host", "127.0.0.1:8750", "Origin", "http://127.0.0.1:8750"))
                .isTrue();
        assertThat(allows(guard, "Host", "127.0.0.1:8750", "Origin", "http://127.0.0.1:9999"))
                .isFalse();
        assertThat(allows(guard, "Host", "127.0.0.1:8750", "Origin", "null")).isFalse();
        assertThat(allows(guard, "Host", "127.0.0.1.example:8750", "Origin", "http://127.0.0.1.example:8750"))
                .isFalse();
    }

    @Test
    void elsewhereATokenIsNeeded() {
        ActionGuard guard = new ActionGuard(false, null);
        assertThat(allows(guard, "Host", "localhost")).isFalse();
        assertThat(allows(guard, "Host", "pi.example", "Authorization", "Bearer wrong"))
                .isFalse();
        assertThat(allows(
                        guard,
                        "Host",
                        "pi.example",
                        "Authorization",
                        "Bearer " + guard.token().orElseThrow()))
                .isTrue();
    }
}
