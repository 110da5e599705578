package dev.workboard.forge;

import static java.util.Objects.requireNonNullElseGet;

import dev.workboard.delivery.landing.GateServices;
import dev.workboard.delivery.landing.Landing;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Repository;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Lands changes through pull requests. */
public final class PullRequestLanding implements Landing {
    private final Forges forges;
    private final GateServices services;
    private final LiveSettings settings;
    private final Supplier<String> ownUrl;
    private final Map<String, ForgeWatch> watches = new ConcurrentHashMap<>();

    /** {@code ownUrl} is where the page is, unless the settings give a public address. */
    public PullRequestLanding(Forges forges, GateServices services, LiveSettings settings, Supplier<String> ownUrl) {
        this.forges = forges;
        this.services = services;
        this.settings = settings;
        this.ownUrl = ownUrl;
    }

    @Override
    public boolean serves(Repository repository) {
        return repository.forge() != null;
    }

    @Override
    public Optional<Duration> dueIn(String repository) {
        return watchOf(repository).flatMap(ForgeWatch::dueIn);
    }

    @Override
    public void turn(String repository, BooleanSupplier leads) throws IOException {
        Optional<ForgeWatch> watch = watchOf(repository);
        if (watch.isPresent()) {
            String token = services.repositories()
                    .forgeTokens()
                    .find(watch.get().settings())
                    .orElse("");
            watch.get()
                    .turn(
                            settings.secrets().and(token),
                            requireNonNullElseGet(settings.now().publicUrl(), ownUrl)
                                    .replaceFirst("/+$", ""),
                            leads);
        }
    }

    /** A forge whose settings have changed is watched afresh. */
    private Optional<ForgeWatch> watchOf(String repository) {
        return services.repositories()
                .settingsOf(repository)
                .map(Repository::forge)
                .map(wanted -> watches.compute(
                        repository,
                        (name, known) -> known != null && known.settings().equals(wanted)
                                ? known
                                : new ForgeWatch(name, wanted, forges.connect(name, wanted), services)));
    }
}
