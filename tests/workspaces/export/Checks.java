import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Surefire would not take this name for a test's. */
class Checks {
    @ParameterizedTest
    @ValueSource(ints = {200, 299})
    void labels(int cents) {
        assertThat(shop.Prices.label(cents)).isEqualTo("2 €");
    }

    @Test
    void readsItsFiles() throws Exception {
        assertThat(Files.readString(Path.of("stock.txt"))).isEqualTo("wool\n");
        assertThat(Checks.class.getResourceAsStream("/stock.txt").read()).isEqualTo('w');
        assertThat(Checks.class.getResourceAsStream("/from-jar.txt").read()).isEqualTo('j');
    }

    @Test
    void keepsItsTimeZone() {
        assertThat(ZoneId.systemDefault().getId()).isEqualTo("Asia/Tokyo");
    }

    static class Inside {
        @Test
        void runsToo() {
            assertThat(shop.Prices.label(0)).isEqualTo("0 €");
        }
    }
}
