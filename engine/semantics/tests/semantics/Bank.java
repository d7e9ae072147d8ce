class Bank {
    byte limit = Account.LIMIT;

    int total(Account account) {
        record Entry(int amount) {}
        return account.balance() + new Object() { int fee = new Entry(1).amount(); }.fee;
    }
}
