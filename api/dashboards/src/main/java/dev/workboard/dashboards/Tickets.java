package dev.workboard.dashboards;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.dashboard.Widget;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.dashboard.ReadDashboard;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Issues and checks tickets, which are signed tokens that each stand for one instance of one widget. A ticket stops
 * working when it expires, when its widget is replaced, or when the signing secret changes.
 */
public final class Tickets {
    private static final String ALGORITHM = "HmacSHA256";
    private static final Base64.Encoder ENCODER = Base64.getUrlEncoder().withoutPadding();

    /**
     * What a ticket is for, and how many minutes it lasts. The use is signed too, so a ticket for one does not work for
     * the other.
     */
    public enum Use {
        FRAME(20),
        APP(10);

        public final long lastsMs;

        Use(int minutes) {
            lastsMs = Duration.ofMinutes(minutes).toMillis();
        }
    }

    /** A widget as it is now, with the session on whose dashboard it is. */
    public record SessionWidget(String sessionKey, Widget widget) {}

    private record SignedFields(String session, String widget, String instance, long until) {}

    private final SecretKeySpec key;
    private final Queries queries;
    private final InstantSource clock;

    Tickets(String secret, Queries queries, InstantSource clock) {
        this.queries = queries;
        this.clock = clock;
        key = new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM);
    }

    public String issue(Use use, String sessionKey, Widget widget, long now) {
        String fields = ENCODER.encodeToString(Json.MAPPER.writeValueAsBytes(
                new SignedFields(sessionKey, widget.id(), widget.instanceId(), now + use.lastsMs)));
        return signed(use, fields);
    }

    /**
     * Finds the widget that a ticket stands for. The result is empty if the ticket is forged or expired, or the widget
     * has been replaced.
     */
    public CompletableFuture<Optional<SessionWidget>> widgetOf(Use use, String ticket) {
        String encoded = ticket.substring(0, Math.max(0, ticket.indexOf('.')));
        if (!MessageDigest.isEqual(signed(use, encoded).getBytes(UTF_8), ticket.getBytes(UTF_8))) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        SignedFields fields = Json.MAPPER.readValue(Base64.getUrlDecoder().decode(encoded), SignedFields.class);
        return queries.ask(new ReadDashboard(fields.session))
                .thenApply(dashboard -> dashboard
                        .find(fields.widget)
                        .filter(widget -> widget.instanceId().equals(fields.instance) && clock.millis() < fields.until)
                        .map(widget -> new SessionWidget(fields.session, widget)));
    }

    public CompletableFuture<SessionWidget> require(Use use, String ticket) {
        return widgetOf(use, ticket)
                .thenApply(
                        found -> found.orElseThrow(
                                () -> new Refusal(
                                        Refusal.Reason.INVALID_TICKET,
                                        "The ticket is not valid: it has expired, or its widget has changed. Read the dashboard again.")));
    }

    private String signed(Use use, String fields) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            return fields + "." + ENCODER.encodeToString(mac.doFinal((use + fields).getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
