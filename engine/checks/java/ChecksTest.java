import darn.checks.Expect;
import org.junit.jupiter.api.Test;

class ChecksTest {
    // tests
}
