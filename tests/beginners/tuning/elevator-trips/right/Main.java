import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc=new Scanner(System.in);
        int current=0;
        int travelled=0;
        System.out.print("Floor (-1 to stop): ");
        int target=sc.nextInt();
        while(target!=-1){
            if(target>current){
                System.out.println("Going up");
            }else if(target<current){
                System.out.println("Going down");
            }else{
                System.out.println("Already here");
            }
            travelled+=Math.abs(target-current);
            current=target;
            System.out.print("Floor (-1 to stop): ");
            target=sc.nextInt();
        }
        System.out.println("Floors travelled: "+travelled);
    }
}
