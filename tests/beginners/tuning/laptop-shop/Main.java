import java.util.ArrayList;

class Laptop {
    private String model;
    private double price;
    private int quantity;

    public void Laptop() {
        model = "Basic";
        price = 400;
        quantity = 5;
    }

    public void setDetails(String m, double p, int q) {
        model = m;
        price = p;
        quantity = q;
    }

    public void sell(int n) { quantity -= n; }

    public double value() { return price * quantity; }

    public String tostring() {
        return model + " x" + quantity + " at $" + price;
    }
}

public class Main {
    public static void main(String[] args) {
        ArrayList<Laptop> shop = new ArrayList<>();
        shop.add(new Laptop());
        Laptop pro = new Laptop();
        pro.setDetails("Pro", 950, 3);
        shop.add(pro);
        shop.get(0).sell(2);

        double total = 0;
        for (Laptop l : shop) {
            System.out.println(l);
            total += l.value();
        }
        System.out.println("Stock value: $" + total);
    }
}
