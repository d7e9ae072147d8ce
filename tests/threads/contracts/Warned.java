import edu.rice.cs.cunit.threadCheck.*;
import java.awt.EventQueue;

class Warned {
    @OnlyRunBy({@ThreadDesc(name = "a"), @ThreadDesc(name = "b")})
    void onAOrB() {
        onA();
        onC(); // Warning: This call must break the contract of `Warned.onC`: only a thread named "c" may run it.
        offEvents();
        onEvents(); // Warning: This call must break the contract of `Warned.onEvents`
    }

    @OnlyThreadWithName("a")
    void onA() {}

    @OnlyThreadWithName("c")
    void onC() {}

    @OnlyEventThread
    void onEvents() {
        new Thread(() -> offEvents()).start();
    }

    @NotEventThread
    void offEvents() {
        EventQueue.invokeLater(() -> onEvents());
        EventQueue.invokeLater(() -> offEvents()); // Warning: the event thread must not run it.
    }

    void main() {
        if (Boolean.getBoolean("never")) onEvents(); // Warning: only the event thread may run it.
    }

    static class Child extends Warned {
        @Override
        @OnlyThreadWithName("a")
        void onAOrB() { // Warning: This contract is stricter than that of `Warned.onAOrB`
            onA();
        }

        @Override
        @NotEventThread
        void onA() {}

        @Override
        @SuppressSubtypingWarning
        @OnlyThreadWithName("a")
        void offEvents() {}
    }
}
