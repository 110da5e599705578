package dev.workboard.webhooks;

import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.eclipse.jetty.http.HttpDateTime;

/**
 * Why an endpoint did not take a message. The reason never holds its address.
 *
 * @param retryAfter how long the endpoint has asked to be left alone
 * @param gone whether it wants no message ever again
 */
record SendFailure(String reason, Duration retryAfter, boolean gone) {
    private static final int GONE = 410;
    private static final Duration LONGEST_ASKED_WAIT = Duration.ofDays(1);

    SendFailure(String reason) {
        this(reason, Duration.ZERO, false);
    }

    static SendFailure of(HttpResponse<?> response) {
        Duration asked = response.headers()
                .firstValue("Retry-After")
                .map(SendFailure::waitIn)
                .orElse(Duration.ZERO);
        return new SendFailure(
                "It answered with HTTP " + response.statusCode() + ".",
                Collections.min(List.of(asked, LONGEST_ASKED_WAIT)),
                response.statusCode() == GONE);
    }

    /** The header holds seconds or a date. One that holds neither asks for nothing. */
    private static Duration waitIn(String header) {
        return header.matches("\\d{1,18}")
                ? Duration.ofSeconds(Long.parseLong(header))
                : Duration.ofMillis(Math.max(0, HttpDateTime.parseToEpoch(header) - System.currentTimeMillis()));
    }
}
