import java.util.scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Side of the cube: ");
        int side = sc.nextInt();
        int surface = 6 * side * side;
        int volume = side * side * side;
        System.out.println("Surface area: " surface);
        System.out.println("Volume: " + volume);
    }
}
