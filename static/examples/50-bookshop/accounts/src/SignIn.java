package accounts;

/** Locks an account after too many wrong passwords. */
public class SignIn {
    private static final int MOST_ATTEMPTS = 3;
    private int failures;

    public boolean attempt(boolean passwordMatches) {
        if (failures >= MOST_ATTEMPTS) {
            throw new IllegalStateException("This account is locked for now");
        }
        failures = passwordMatches ? 0 : failures + 1;
        return passwordMatches;
    }
}
