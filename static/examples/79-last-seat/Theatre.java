public class Theatre {
    private int seats;

    public Theatre(int seats) {
        this.seats = seats;
    }

    public boolean book() {
        if (seats == 0) {
            return false;
        }
        seats--;
        return true;
    }
}
