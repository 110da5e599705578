package dev.workboard.openclaw;

import dev.workboard.domain.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stored link to one Gateway. Its tokens are sent to this address and no other.
 *
 * @param sharedToken the Gateway's own token, kept only until it has issued one for this device
 * @param unsentAborts the runs that were stopped while the link was down, as session keys by run id
 */
record Pairing(
        String url,
        DeviceKey device,
        boolean admin,
        @Nullable String sharedToken,
        @Nullable String deviceToken,
        Agents agents,
        Map<String, String> unsentAborts) {

    /** The Gateway's agents, as it last listed them. */
    record Agents(String defaultId, List<String> ids) {
        static final Agents UNKNOWN = new Agents("main", List.of());
    }

    static Pairing begin(String url) {
        return new Pairing(url, DeviceKey.generate(), false, null, null, Agents.UNKNOWN, Map.of());
    }

    Pairing asking(boolean forAdmin, @Nullable String token) {
        return new Pairing(url, device, forAdmin, Values.or(token, sharedToken), deviceToken, agents, unsentAborts);
    }

    Pairing admitted(@Nullable String issued, Agents listed) {
        return new Pairing(
                url,
                device,
                admin,
                issued == null ? sharedToken : null,
                Values.or(issued, deviceToken),
                listed,
                unsentAborts);
    }

    Pairing withAborts(Map<String, String> aborts) {
        return new Pairing(url, device, admin, sharedToken, deviceToken, agents, aborts);
    }

    @Override
    public String toString() {
        return url; // never a token
    }
}
