import java.util.Scanner;

public class Main {
    public static void main(String[] args){
        Scanner obj = new Scanner(System.in);
        System.out.println("Enter an integer");
        int x = obj.nextInt();
        if(x % 2 = 1){
            System.out.println(x + " is even");
        } else {
            System.out.println(x + " is odd");
        }
    }
}
