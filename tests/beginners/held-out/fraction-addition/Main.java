import java.util.Scanner;

class Fraction {
    int top;
    int bottom;

    Fraction(int t, int b) {
        top = t;
        bottom = b;
    }

    Fraction add(Fraction f) {
        int newTop = top * f.bottom + f.top * f.bottom;
        int newBottom = bottom + f.bottom;
        return new Fraction(newTop, newBottom);
    }

    public String toString() {
        return top + "/" + bottom;
    }
}

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("First fraction (top bottom): ");
        Fraction a = new Fraction(sc.nextInt(), sc.nextInt());
        System.out.print("Second fraction (top bottom): ");
        Fraction b = new Fraction(sc.nextInt(), sc.nextInt());
        System.out.println(a + " + " + b + " = " + a.add(b));
    }
}
