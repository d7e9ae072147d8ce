class Door {
    private final String password;

    Door(String password) {
        this.password = password;
    }

    boolean opensFor(String typed) {
        return typed.strip() == password;
    }
}
