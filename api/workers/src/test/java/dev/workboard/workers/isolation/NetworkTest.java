package dev.workboard.workers.isolation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.card.Hosts;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkTest extends ProxiedFixture {
    @Test
    void onlyNamedHostsAreReachedAndThoseThroughTheMachinesProxy() throws IOException {
        settings("{network: [allowed.test, '*.below.test:8080']}");

        assertThat(run("""
                for url in https://allowed.test http://allowed.test/@scope%2fname http://a.below.test:8080 http://a.below.test http://other.test https://other.test; do
                  curl -s -o /dev/null -w '%{http_code} %{http_connect}\\n' $url
                done
                curl -s -H 'Host: other.test' -o /dev/null http://allowed.test/again
                env | grep -c swordfish""").lines())
                .containsExactly("404 200", "404 000", "404 000", "403 000", "403 000", "000 403", "0");

        assertThat(contacted.reached()).containsExactly("allowed.test", "a.below.test:8080");
        assertThat(contacted.refused()).containsExactly("a.below.test", "other.test");
        assertThat(machinesProxy.heads).noneMatch(head -> head.contains("other.test"));
        assertThat(machinesProxy.heads.get(0))
                .startsWith("CONNECT allowed.test:443 ")
                .contains("Proxy-Authorization: Basic bWU6c3dvcmRmaXNo");
        assertThat(machinesProxy.heads.get(2))
                .startsWith("GET http://allowed.test/@scope%2fname ")
                .contains("Basic bWU6c3dvcmRmaXNo");
    }

    @Test
    void theMachinesPortsAreOutOfReachAndFreeForTests() throws IOException {
        assertThat(run("""
                curl -s URL || echo no direct way
                curl -s --noproxy '' URL
                python3 -c 'import socket; socket.create_server(("", PORT)); print("listens")'
                """.replace("URL", local.url()).replace("PORT", "" + local.port())))
                .contains("no direct way", "isolation.network", "listens");
        assertThat(contacted.refused()).containsExactly("127.0.0.1:" + local.port());
        assertThat(local.heads).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost:PORT", "127.0.0.1", "any"})
    void aPortOfTheMachineThatIsAllowedNeedsNoProxy(String entry) throws IOException {
        settings("{network: ['" + entry.replace("PORT", "" + local.port()) + "']}");

        assertThat(run("curl -s --noproxy '*' " + local.url())).isEqualTo("served\n");
        assertThat(contacted.reached()).hasSize(1);
    }

    @Test
    @Tag("slow")
    void aWorkerReachesWorkboardEvenAfterKillingTheForwarder() throws IOException {
        assertThat(run(new Sandbox.Worker(local.url(), null, null, null), null, null, """
                curl -s $WORKBOARD_URL
                kill $(grep -l '^java$' /proc/*/comm | cut -d/ -f3)
                sleep 0.1; until curl -s $WORKBOARD_URL; do sleep 0.1; done"""))
                .isEqualTo("served\nserved\n");
        assertThat(contacted).isEqualTo(Hosts.NONE);
    }

    @Test
    void aRegistryThatTheToolsAreSetToUseIsAllowed() throws IOException {
        write(
                ".npmrc",
                "registry=" + local.url() + "\n@own:registry=https://allowed.test\nproxy=http://unreachable.test");
        environment.put("GOPROXY", "http://go.test");

        assertThat(run("curl -s " + local.url() + " https://allowed.test http://go.test; grep -c unreachable ~/.npmrc"))
                .isEqualTo("served\nserved\nserved\n0\n");
    }

    @Test
    void tooManyHostsAreCutOffAndThatIsSaid() throws IOException {
        run("curl -s --noproxy '' 'http://127.0.0.1:[2000-2060]'");

        assertThat(contacted.refused()).hasSize(Hosts.MOST);
        assertThat(contacted.truncated()).isTrue();
    }

    @Test
    @Tag("slow")
    void aSandboxThatPassesALimitIsEnded() throws IOException {
        settings("{memoryMb: 128, processes: 100}");

        run("python3 -c 'import time; held = b\"x\" * (200 << 20); time.sleep(100)'");
        assertThat(exceeded).contains("isolation.memoryMb");
        run("head -c 200M /dev/zero >/tmp/held; sleep 100");
        assertThat(exceeded).contains("isolation.memoryMb");
        run("for each in $(seq 120); do sleep 100 & done; wait");
        assertThat(exceeded).contains("isolation.processes");
    }
}
