import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunawayTest {
    @ParameterizedTest
    @ValueSource(strings = {"loop", "recursion", "allocation", "deadlock", "exit", "fine"})
    void endsSomehow(String way) throws Exception {
        Runaway.main(new String[] {way, "", "", "", "", "done"});
    }
}
