class Account {
    static final int LIMIT = 100;

    int balance() {
        return 0;
    }
}
