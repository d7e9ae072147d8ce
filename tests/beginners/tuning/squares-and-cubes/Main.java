// Homework 3, question 1
public class Main {

    public static void main(String[] args) {
        System.out.println("n  square  cube");
        int n = 1;
        while (n <= 6) {
            int square = n ^ 2;
            int cube = square * n;
            System.out.printf("%d %7d %5d%n", n, square, cube);
            n++;
        }
    }
}
