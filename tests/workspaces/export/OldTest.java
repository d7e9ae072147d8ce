import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.startsWith;

import org.junit.Test;

public class OldTest {
    @Test
    public void labels() {
        assertThat(shop.Prices.label(100), startsWith("1"));
    }
}
