package dev.workboard.protocol.dashboard;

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

/** Signed names for one instance of one widget. They end with that instance, with their time, or with the secret. */
public final class Tickets {
    private static final String ALGORITHM = "HmacSHA256";
    private static final Base64.Encoder ENCODER = Base64.getUrlEncoder().withoutPadding();

    /** A ticket of one use is no good for the other. */
    public enum Use {
        FRAME(20),
        APP(10);

        final long lastsMs;

        Use(int minutes) {
            lastsMs = Duration.ofMinutes(minutes).toMillis();
        }
    }

    /** A widget as it is now, whose ticket was good. */
    public record Holder(String sessionKey, Widget widget) {}

    private record Claims(String session, String widget, String instance, long until) {}

    private final SecretKeySpec key;
    private final Queries queries;
    private final InstantSource clock;

    Tickets(String secret, Queries queries, InstantSource clock) {
        this.queries = queries;
        this.clock = clock;
        key = new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM);
    }

    String issue(Use use, String sessionKey, Widget widget, long now) {
        String claims = ENCODER.encodeToString(Json.MAPPER.writeValueAsBytes(
                new Claims(sessionKey, widget.id(), widget.instanceId(), now + use.lastsMs)));
        return signed(use, claims);
    }

    /** Empty unless the ticket is genuine, has not expired, and names the widget as it is now. */
    public CompletableFuture<Optional<Holder>> holder(Use use, String ticket) {
        String encoded = ticket.substring(0, Math.max(0, ticket.indexOf('.')));
        if (!MessageDigest.isEqual(signed(use, encoded).getBytes(UTF_8), ticket.getBytes(UTF_8))) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        Claims claims = Json.MAPPER.readValue(Base64.getUrlDecoder().decode(encoded), Claims.class);
        return queries.ask(new ReadDashboard(claims.session))
                .thenApply(dashboard -> dashboard
                        .find(claims.widget)
                        .filter(widget -> widget.instanceId().equals(claims.instance) && clock.millis() < claims.until)
                        .map(widget -> new Holder(claims.session, widget)));
    }

    CompletableFuture<Holder> require(Use use, String ticket) {
        return holder(use, ticket)
                .thenApply(
                        holder -> holder.orElseThrow(
                                () -> new Refusal(
                                        Refusal.Reason.INVALID_TICKET,
                                        "The ticket is not valid: it has expired, or its widget has changed. Read the dashboard again.")));
    }

    private String signed(Use use, String claims) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            return claims + "." + ENCODER.encodeToString(mac.doFinal((use + claims).getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
